// What is particular to groups with `group.protocol=consumer` (KIP-848), in the state and among the events.
import type { OfConsumer } from './client-events';
import type { OfMember } from './events';
import type { Assignment } from './state';

export type GroupProtocol = 'classic' | 'consumer';

/** Kafka's names, in the order of their codes. */
export const MEMBER_STATES = ['STABLE', 'UNREVOKED_PARTITIONS', 'UNRELEASED_PARTITIONS'] as const;

export type MemberStateName = (typeof MEMBER_STATES)[number];

/** The member epoch of a static member that has left for a while. It keeps its partitions until its session expires. */
export const AWAY_EPOCH = -2;

/** How far a member has come towards its target assignment. All of it is null in a classic group. */
export interface Reconciliation {
  epoch: number | null;
  state: MemberStateName | null;
  target: Assignment | null;
  /** The part of its `assignment` that it has been told to give up. */
  revoking: Assignment | null;
}

export interface ConsumerProtocolEvents {
  /** The coordinator's assignor ran. `generation` is the assignment epoch, and `moved` counts changes of owner. */
  targetAssigned: {
    group: string;
    generation: number;
    assignor: string;
    targets: Record<string, Assignment>;
    moved: number;
  };
  /**
   * A member took a step towards its target. `assignment` is all that the coordinator counts as its own, `revoking`
   * included. `awaiting` is the part of its target that it does not have yet.
   */
  memberReconciled: OfMember & {
    epoch: number;
    state: MemberStateName;
    assignment: Assignment;
    gained: Assignment;
    released: Assignment;
    revoking: Assignment;
    awaiting: Assignment;
  };
  /** A static member left with epoch −2, and its partitions wait for it. */
  memberAway: OfMember & { timeoutMs: number };
  /** A group changed its protocol. `state` is what it is right afterwards. */
  groupConverted: {
    group: string;
    protocol: GroupProtocol;
    state: 'Empty' | 'Stable';
    generation: number;
    members: readonly string[];
  };
  /** A simulated consumer was told that its epoch or its id no longer counts. It loses its partitions and rejoins. */
  consumerFenced: OfConsumer & { error: string; epoch: number };
}
