// The requests that only controllers answer. They never reach a socket, so they have just the fields that matter here.
import { ErrorCode } from '../../protocol';
import type { EpochEnd } from '../log/epoch-cache';
import type { Rpc } from '../sim/call';
import type { MetadataBatch, Snapshot } from './raft/metadata-log';

const rpc = <Request, Response>(name: string): Rpc<Request, Response> => ({
  name,
  request: { maxVersion: 0 },
  response: {},
});

/** Every Raft request names its sender's epoch. */
export interface RaftRequest {
  replicaId: number;
  epoch: number;
}

/** Every Raft response names the epoch and the leader that its sender knows, which is how the news spreads. */
export interface RaftResponse {
  errorCode: number;
  epoch: number;
  leaderId: number | null;
}

export interface VoteRequest extends RaftRequest {
  logEnd: EpochEnd;
  preVote: boolean;
}

export interface VoteResponse extends RaftResponse {
  granted: boolean;
}

export interface EndEpochRequest extends RaftRequest {
  /** The longest log first. */
  successors: readonly number[];
}

export interface LogFetchRequest extends RaftRequest {
  logEnd: EpochEnd;
  highWatermark: number;
}

export interface LogFetchResponse extends RaftResponse {
  batches?: readonly MetadataBatch[];
  highWatermark?: number;
  divergingEpoch?: EpochEnd;
  /** The log no longer reaches back that far. */
  needsSnapshot?: true;
  snapshot?: Snapshot;
}

export const Raft = {
  Vote: rpc<VoteRequest, VoteResponse>('Vote'),
  BeginQuorumEpoch: rpc<RaftRequest, RaftResponse>('BeginQuorumEpoch'),
  EndQuorumEpoch: rpc<EndEpochRequest, RaftResponse>('EndQuorumEpoch'),
  Fetch: rpc<LogFetchRequest, LogFetchResponse>('Fetch'),
  FetchSnapshot: rpc<RaftRequest, LogFetchResponse>('FetchSnapshot'),
};

export interface RegistrationRequest {
  brokerId: number;
  /** New with each start of the process. */
  incarnationId: string;
  /** The broker epoch in which it last stopped cleanly; −1 if it did not. */
  previousBrokerEpoch: number;
}

export interface HeartbeatRequest {
  brokerId: number;
  brokerEpoch: number;
  /** The last record that it has applied. */
  currentMetadataOffset: number;
  wantFence: boolean;
  wantShutDown: boolean;
}

export interface HeartbeatResponse {
  errorCode: number;
  isCaughtUp: boolean;
  isFenced: boolean;
  shouldShutDown: boolean;
}

export const Control = {
  BrokerRegistration: rpc<RegistrationRequest, { errorCode: number; brokerEpoch: number }>('BrokerRegistration'),
  BrokerHeartbeat: rpc<HeartbeatRequest, HeartbeatResponse>('BrokerHeartbeat'),
  ControllerRegistration: rpc<{ controllerId: number; incarnationId: string }, { errorCode: number }>(
    'ControllerRegistration',
  ),
};

/** What a controller that is not the active one answers to any request but Raft's. */
export const NOT_ACTIVE = { errorCode: ErrorCode.NOT_CONTROLLER };
