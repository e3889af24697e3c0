import { ZERO_UUID } from '../../../protocol';
import { getOrCreate } from '../../collections';
import type { Stint } from '../../ledger/reading';
import type { Link } from '../net/link';
import { toAssignment, type TopicPartition } from '../topic-partition';
import type { ConsumerContext } from './context';

/**
 * `initializing`: it needs the committed offset. `resetting`: it needs the log's start or end.
 * `validating`: a new leader has to confirm that the log still reaches the position.
 */
export type CursorState = 'unowned' | 'initializing' | 'resetting' | 'validating' | 'fetching';

/** A consumer's place in one partition. */
export class Cursor implements TopicPartition {
  state: CursorState = 'unowned';
  /** Rises with each change of state, so that the answer to an earlier question can be told and dropped. */
  turn = 0;
  /** The event behind that change. */
  cause: number | null = null;
  /** The position: the offset after the last record that poll returned. */
  offset = -1;
  /** That record's leader epoch, or −1. */
  epoch = -1;
  /** The position at which it began, or that it last committed. */
  committed = -1;
  /** Where it fetches. This stays when the metadata names no leader. */
  leader: Link | undefined;
  leaderEpoch = -1;
  topicId = ZERO_UUID;
  /** Whether a request about its position is open, or one has just failed. */
  waiting = false;
  failures = 0;
  /** Whether its last reset was for a position outside the log, and not for the lack of one. */
  outOfRange = false;
  stint: Stint | undefined;

  constructor(
    readonly topic: string,
    readonly partition: number,
  ) {}
}

/** The partitions that a consumer believes it owns. */
export class Ownership {
  readonly owned = new Set<Cursor>();
  /** Owned, but without a position to fetch from. */
  readonly unsettled = new Set<Cursor>();
  /** Those that are about to be revoked, and so return no more records. */
  readonly revoking = new Set<Cursor>();
  /** Called when a cursor may have to be fetched elsewhere, from another offset, or not at all. */
  onChange: ((cursor: Cursor) => void) | undefined;
  private readonly cursors = new Map<string, Map<number, Cursor>>();

  constructor(private readonly context: ConsumerContext) {}

  /** The same object each time, owned or not: a fetch may outlast a rebalance. */
  cursor(topic: string, partition: number): Cursor {
    const ofTopic = getOrCreate(this.cursors, topic, () => new Map<number, Cursor>());
    return getOrCreate(ofTopic, partition, () => new Cursor(topic, partition));
  }

  enter(cursor: Cursor, state: CursorState): void {
    cursor.state = state;
    cursor.turn++;
    cursor.cause = this.context.sim.cause;
    cursor.waiting = false;
    cursor.failures = 0;
    if (state === 'unowned' || state === 'fetching') this.unsettled.delete(cursor);
    else this.unsettled.add(cursor);
    this.onChange?.(cursor);
  }

  /** Leaves these cursors alone for a while after a failed request, unless their state changes first. */
  rest(cursors: readonly Cursor[], forMs: number): void {
    const { process, wake } = this.context;
    const setWaiting = (cursor: Cursor, waiting: boolean): void => {
      cursor.waiting = waiting;
      this.onChange?.(cursor);
    };
    const turns = cursors.map(({ turn }) => turn);
    for (const cursor of cursors) setWaiting(cursor, true);
    process.after(forMs, () => {
      for (const [index, cursor] of cursors.entries()) if (cursor.turn === turns[index]) setWaiting(cursor, false);
      wake();
    });
  }

  beginRevoking(cursors: Iterable<Cursor> = this.owned): void {
    for (const cursor of cursors) {
      if (this.revoking.has(cursor)) continue;
      this.revoking.add(cursor);
      this.onChange?.(cursor);
    }
  }

  /** Java tells the application even when nothing was added. */
  gain(cursors: readonly Cursor[]): void {
    for (const cursor of cursors) this.owned.add(cursor);
    this.announce('assigned', cursors);
    for (const cursor of cursors) this.enter(cursor, 'initializing');
  }

  /** Before an eager rejoin, Java tells the application even when it owns nothing. */
  revokeAll(): void {
    if (this.owned.size === 0) this.announce('revoked', []);
    this.giveUp('revoked');
  }

  giveUp(change: 'revoked' | 'lost', cursors: readonly Cursor[] = [...this.owned]): void {
    if (cursors.length === 0) return;
    for (const cursor of cursors) {
      this.owned.delete(cursor);
      this.revoking.delete(cursor);
      if (change === 'revoked') cursor.stint?.close();
      this.enter(cursor, 'unowned');
    }
    this.announce(change, cursors);
  }

  private announce(change: 'assigned' | 'revoked' | 'lost', cursors: readonly Cursor[]): void {
    const { sim, who, application } = this.context;
    const [partitions, owned] = [toAssignment(cursors), toAssignment(application.ownedInProcess())];
    sim.record({ type: 'ownershipChanged', ...who, change, partitions, owned });
  }
}
