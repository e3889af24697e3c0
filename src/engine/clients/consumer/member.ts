import { ErrorCode, errorName } from '../../../protocol';
import type { ConsumerContext } from './context';

export interface Generation {
  readonly id: number;
  readonly memberId: string;
  readonly protocol: string | null;
}

export const noGeneration = (memberId = ''): Generation => ({ id: -1, memberId, protocol: null });

/** Whether the coordinator means that it does not count the member as part of this generation. */
export const isEviction = (errorCode: number): boolean =>
  errorCode === ErrorCode.UNKNOWN_MEMBER_ID || errorCode === ErrorCode.ILLEGAL_GENERATION;

/** What a consumer believes about its place in the group. Both of its threads read and change it. */
export class Member {
  /** `joining` from the JoinGroup request until its response, `syncing` from then until it has its assignment. */
  state: 'unjoined' | 'joining' | 'syncing' | 'stable' = 'unjoined';
  generation = noGeneration();
  /** The generation of its last assignment. It outlasts an eviction, so that a transaction that names it is refused. */
  assignedIn = noGeneration();
  /** Why it has to join, and the event behind that. */
  rejoin: { reason: string; cause: number | null } | undefined;
  /** Whether the commit and the revocation that come before a join are still to do. */
  mustPrepare = true;

  constructor(private readonly context: ConsumerContext) {
    this.rejoin = { reason: '', cause: context.sim.cause };
  }

  /** The fields by which the coordinator knows it. */
  get identity(): { groupId: string; memberId: string; groupInstanceId: string | null } {
    const { group, settings } = this.context;
    return { groupId: group, memberId: this.generation.memberId, groupInstanceId: settings['group.instance.id'] };
  }

  get rebalancing(): boolean {
    return this.state === 'joining' || this.state === 'syncing';
  }

  /** Whether a response to a request from that generation still concerns it. */
  isAt({ id, memberId }: Generation): boolean {
    return this.generation.id === id && this.generation.memberId === memberId;
  }

  requestRejoin(reason: string): void {
    this.rejoin = { reason, cause: this.context.sim.cause ?? this.rejoin?.cause ?? null };
    this.context.wake();
  }

  /** Forgets its generation. Whatever it owns then counts as lost. */
  reset(reason: string, memberId = ''): void {
    this.state = 'unjoined';
    this.generation = noGeneration(memberId);
    this.mustPrepare = true;
    this.requestRejoin(reason);
  }

  resetOnError(errorCode: number, request: 'JOIN_GROUP' | 'SYNC_GROUP' | 'HEARTBEAT' | 'OFFSET_COMMIT'): void {
    const keptId = errorCode === ErrorCode.ILLEGAL_GENERATION ? this.generation.memberId : '';
    this.reset(`encountered ${errorName(errorCode)} from ${request} response`, keptId);
  }
}
