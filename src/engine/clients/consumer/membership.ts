/** Who a commit is sent as. */
export interface Committing {
  readonly as: { groupId: string; memberId: string; groupInstanceId: string | null; generationIdOrMemberEpoch: number };
  /** Hears of the error that this commit got. */
  onError(errorCode: number): void;
}

/** A consumer's place in its group, in one group protocol. */
export interface Membership {
  /** The time since the last poll. `leftPollMs` is undefined while the application is inside poll. */
  readonly pollClock: {
    readonly running: boolean;
    readonly leftPollMs: number | undefined;
    readonly pollDueMs: number;
  };
  /** Whether the application gets no records until the coordinator has answered a heartbeat. */
  readonly holdsRecords: boolean;
  /** The event since which it sends no heartbeats although its process runs. */
  readonly silence: number | null;
  /** Who a transaction names when it commits the offsets of the last assignment. */
  readonly assignedAs: { groupId: string; memberId: string; groupInstanceId: string | null; generationId: number };
  /** Who asks for the committed offsets. */
  readonly fetchingAs: { memberId: string | null; memberEpoch: number };
  enterPoll(): void;
  /** Does what can be done now, and says whether the member has its coordinator and a settled assignment. */
  advance(): boolean;
  /** The application will not poll before that time. It may say so again, with a later one. */
  leavePoll(untilMs: number): void;
  /** A string is the error with which a commit fails before it is sent. */
  committing(): Committing | string;
  /** Gives up the partitions and leaves the group. */
  close(): void;
}
