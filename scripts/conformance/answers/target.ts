import type { Json } from '../../../src/model/state';
import type { ApiDefinition } from '../../../src/protocol';
import type { Mode } from '../modes';

export const CLOSED = 'the connection was closed';

/** One connection to a broker. */
export interface Link {
  /** Without `onOutcome`, no response is expected. */
  send<Request, Response>(
    api: ApiDefinition<Request, Response>,
    version: number,
    request: Request,
    onOutcome?: (outcome: Response | typeof CLOSED) => void,
  ): void;
  close(): void;
}

/** `cut` and `heal` are between the broker and ZooKeeper. */
export type Fault = 'stop' | 'crash' | 'start' | 'pause' | 'resume' | 'cut' | 'heal';

/** A segment's three files. The offsets in its indexes are relative to its name. */
export interface SegmentFiles {
  name: string;
  log: readonly Uint8Array[];
  index: [offset: number, position: number][];
  timeIndex: [timestamp: number, offset: number][];
}

export interface Znode {
  version: number;
  data: Json;
}

/** What a case runs against: real Kafka in real time, or the lab on its virtual clock. */
export interface Target {
  readonly mode: Mode;
  readonly brokerIds: readonly number[];
  readonly nowMs: number;
  connect(brokerId: number, clientId: string): Link;
  /** Lets that much time pass, or less if `done` holds after an outcome has arrived. */
  wait(ms: number, done?: () => boolean): Promise<void>;
  /** `stop` and `crash` resolve once the process has ended. */
  fault(fault: Fault, brokerId: number): Promise<void>;
  /** `start` does not wait for the quorum. */
  controllerFault(fault: Exclude<Fault, 'cut' | 'heal'>, nodeId: number): Promise<void>;
  /** Oldest first. There are none if the broker has no such log. */
  segments(brokerId: number, partitionName: string): SegmentFiles[];
  readZnode(path: string): Promise<Znode | undefined>;
  /** False if it exists. */
  createZnode(path: string, data?: Json): Promise<boolean>;
}
