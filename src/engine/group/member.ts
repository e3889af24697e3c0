import {
  NO_BYTES,
  sameBytes,
  type JoinGroupRequestProtocol,
  type JoinGroupResponse,
  type SyncGroupResponse,
} from '../../protocol';
import type { Call } from '../sim/call';
import type { Timer } from '../sim/timer';
import { subscribedTopics } from './consumer-protocol';

/** What a member says about itself in each JoinGroup. */
export interface Terms {
  protocols: readonly JoinGroupRequestProtocol[];
  sessionTimeoutMs: number;
  rebalanceTimeoutMs: number;
}

export interface Identity {
  id: string;
  readonly instanceId: string | null;
  readonly clientId: string;
  readonly clientHost: string;
}

export interface Member extends Identity, Terms {
  assignment: Uint8Array;
  /** Until its first join phase ends. */
  isNew: boolean;
  heldJoin?: (response: JoinGroupResponse) => void;
  heldSync?: (response: SyncGroupResponse) => void;
  readonly sessionTimer: Timer;
}

export function clientOf({ connection }: Call): Pick<Identity, 'clientId' | 'clientHost'> {
  const { clientId, real } = connection.options;
  return { clientId, clientHost: `/${real?.clientAddress ?? connection.client.name}` };
}

export function metadataFor({ protocols }: Terms, protocol: string | null): Uint8Array {
  return protocols.find(({ name }) => name === protocol)?.metadata ?? NO_BYTES;
}

/** By its first protocol. Nothing, if that is not a consumer's. */
export const topicsOf = ({ protocols: [first] }: Terms): readonly string[] =>
  (first && subscribedTopics(first.metadata)) ?? [];

/** Names, order and bytes all count. A consumer's bytes include the partitions that it owns. */
export function sameProtocols({ protocols: a }: Terms, { protocols: b }: Terms): boolean {
  return (
    a.length === b.length &&
    a.every(({ name, metadata }, index) => name === b[index]?.name && sameBytes(metadata, b[index].metadata))
  );
}

export function joinRefusal(errorCode: number, memberId: string): JoinGroupResponse {
  return {
    errorCode,
    generationId: -1,
    protocolType: null,
    protocolName: null,
    leader: '',
    skipAssignment: false,
    memberId,
    members: [],
  };
}

export function syncRefusal(errorCode: number): SyncGroupResponse {
  return { errorCode, protocolType: null, protocolName: null, assignment: NO_BYTES };
}

export function answerJoin(member: Member, response: JoinGroupResponse): void {
  const { heldJoin } = member;
  member.heldJoin = undefined;
  heldJoin?.(response);
}

/** Gives whether a SyncGroup was being held. */
export function answerSync(member: Member, response: SyncGroupResponse): boolean {
  const { heldSync } = member;
  member.heldSync = undefined;
  heldSync?.(response);
  return heldSync !== undefined;
}
