import type { EventTypes } from '../../../model/events';
import { sessionExpiry } from '../../ledger/blame';
import { spawn, type Flow } from '../../sim/flow';
import type { Process } from '../../sim/process';
import { ZooKeeperClient } from '../../zookeeper/client';
import { BROKER_IDS, topicPath } from '../../zookeeper/paths';
import type { Watch } from '../../zookeeper/protocol';
import type { ConsumerSetup } from '../consumer/context';
import type { PolledRecord } from '../consumer/fetched';
import { Fetcher } from '../consumer/fetcher';
import { Library, type Poller } from '../consumer/library';
import { Ownership, type Cursor } from '../consumer/ownership';
import { Positions } from '../consumer/positions';
import { toAssignment } from '../topic-partition';
import { GroupZnodes } from './group-znodes';
import type { LegacySettings } from './settings';

const REBALANCE_FAILED = 'ConsumerRebalanceFailedException';

type Trigger = EventTypes['rebalanceAttempted']['trigger'];

/** The high-level consumer of Kafka 0.8.2. No broker knows of its group: each member rebalances by itself, through ZooKeeper. */
export class ZooKeeperConsumer extends Library {
  readonly ownership: Ownership;
  private readonly positions: Positions;
  private readonly fetcher: Fetcher;
  private readonly zooKeeper: ZooKeeperClient;
  private readonly znodes: GroupZnodes;
  /** The partitions whose owner znodes it has made, each with the offset that it last read or wrote there. */
  private claims = new Map<Cursor, number>();
  /** Changes that come during a rebalance add up to one more. */
  private due: { trigger: Trigger; cause: number | null } | undefined;
  private rebalancing = true;
  private closing: (() => void) | undefined;

  constructor(
    process: Process,
    setup: ConsumerSetup,
    application: Poller,
    private readonly settings: LegacySettings,
    private readonly onGaveUp: (error: string) => void,
  ) {
    super(process, setup, application);
    const { context } = this;
    this.ownership = new Ownership(context);
    this.positions = new Positions(context, this.ownership);
    this.fetcher = new Fetcher(context, this.ownership, this.positions, () => application.poll());
    this.zooKeeper = new ZooKeeperClient(process, settings['zookeeper.session.timeout.ms']);
    this.znodes = new GroupZnodes(context, this.zooKeeper);
    // Until it reaches ZooKeeper again it cannot know that its session is over, and goes on consuming.
    this.zooKeeper.onExpired = () => {
      context.sim.cause = sessionExpiry(context.sim, process.name);
      this.claims.clear();
      this.ownership.giveUp('lost');
      spawn(this.enrol('new-session'));
    };
    if (settings['auto.commit.enable']) spawn(this.autoCommit());
    spawn(this.enrol('start'), () => spawn(this.work()));
  }

  poll(): PolledRecord[] {
    if (this.thrown) return [];
    this.positions.followLeaders();
    this.positions.update();
    const records = this.fetcher.collect();
    this.fetcher.sendFetches();
    return records;
  }

  leavePoll(): void {
    this.fetcher.stopRenewing();
  }

  commitSync(onDone: (error: string | null) => void): void {
    this.leavePoll();
    spawn(this.commit(), () => onDone(null));
  }

  close(onClosed: () => void): void {
    const { sim } = this.context;
    const { cause } = sim;
    this.leavePoll();
    this.closing = () => {
      sim.cause = cause;
      spawn(this.shutDown(), onClosed);
    };
    if (!this.rebalancing) this.closing();
  }

  private *shutDown(): Flow {
    this.rebalancing = true;
    yield* this.stopFetching();
    yield* this.zooKeeper.close();
  }

  private *enrol(trigger: Trigger): Flow {
    const { sim, topics } = this.context;
    const { cause } = sim;
    yield* this.znodes.register();
    yield* this.watch('children', [this.znodes.idsPath], 'members');
    yield* this.watch('data', topics.map(topicPath), 'topic');
    sim.cause = cause;
    this.request(trigger);
  }

  /** A watch fires once, so it is set again before the change is looked at. */
  private watch(of: Watch['of'], paths: readonly string[], trigger: Trigger): Flow<{ code: string }[]> {
    return this.zooKeeper.watch(of, paths, (path) =>
      spawn(this.watch(of, [path], trigger), ([result]) => {
        if (result?.code === 'OK') this.request(trigger);
      }),
    );
  }

  private request(trigger: Trigger): void {
    if (!this.due || trigger === 'start') this.due = { trigger, cause: this.context.sim.cause };
    if (!this.rebalancing) spawn(this.work());
  }

  private *work(): Flow {
    const { sim, who, raise } = this.context;
    this.rebalancing = true;
    for (let { due } = this; due && !this.closing; { due } = this) {
      this.due = undefined;
      sim.cause = due.cause;
      if (yield* this.rebalance(due.trigger)) continue;
      sim.record({ type: 'rebalanceFailed', ...who, attempts: Math.max(0, this.settings['rebalance.max.retries']) });
      // Only the first rebalance runs on the application's thread. A later failure is just logged: the member stays
      // registered, and nobody reads its share until something else changes.
      if (due.trigger === 'start') raise(REBALANCE_FAILED);
      else this.onGaveUp(REBALANCE_FAILED);
    }
    this.rebalancing = false;
    this.closing?.();
  }

  private *rebalance(trigger: Trigger): Flow<boolean> {
    const { sim, who, process } = this.context;
    for (let attempt = 1; attempt <= this.settings['rebalance.max.retries']; attempt++) {
      sim.record({ type: 'rebalanceAttempted', ...who, trigger, attempt });
      if (yield* this.attempt()) return true;
      yield* process.sleep(Math.max(1, this.settings['rebalance.backoff.ms']));
    }
    return false;
  }

  private *attempt(): Flow<boolean> {
    const { znodes, ownership, positions } = this;
    const { sim, who, ledger, topics, wake } = this.context;
    const { children: brokers = [] } = yield* this.zooKeeper.one({ op: 'getChildren', path: BROKER_IDS });
    if (brokers.length === 0) {
      yield* this.watch('children', [BROKER_IDS], 'brokers');
      return true;
    }
    const { cause } = sim;
    yield* this.stopFetching();
    yield* znodes.release([...this.claims.keys()]);
    this.claims.clear();

    sim.cause = cause;
    const share = yield* znodes.share();
    if (!share) return false;
    // The offsets are read before the partitions are claimed, so a commit in between is missed.
    const offsets = yield* znodes.readOffsets(share);
    const conflicts = yield* znodes.claim(share);
    if (conflicts.size > 0) {
      const owners = [...new Set(conflicts.values())].flatMap((owner) => owner ?? []);
      sim.record({ type: 'ownershipConflict', ...who, partitions: toAssignment(conflicts.keys()), owners });
      yield* znodes.release(share.filter((partition) => !conflicts.has(partition)));
      return false;
    }

    this.claims = new Map(
      share.map(({ topic, partition }, index) => [ownership.cursor(topic, partition), offsets[index] ?? -1]),
    );
    ledger.joined(who.group, topics);
    ownership.gain([...this.claims.keys()]);
    for (const [cursor, offset] of this.claims) {
      cursor.offset = offset;
      if (offset >= 0) positions.seek(cursor, offset, -1);
      else positions.reset(cursor, 'NO_OFFSET_FOR_PARTITION');
    }
    wake();
    return true;
  }

  private *stopFetching(): Flow {
    const { sim } = this.context;
    const { cause } = sim;
    this.ownership.giveUp('revoked');
    sim.cause = cause;
    if (this.settings['auto.commit.enable']) yield* this.commit();
  }

  /** It has a thread of its own, so it commits a message that the application is still working on. */
  private *autoCommit(): Flow {
    const { process, sim } = this.context;
    while (!this.closing) {
      yield* process.sleep(this.settings['auto.commit.interval.ms']);
      sim.cause = null;
      yield* this.commit();
    }
  }

  private *commit(): Flow {
    const { claims } = this;
    const moved = [...claims].flatMap(([cursor, known]) =>
      cursor.offset === known ? [] : { cursor, offset: cursor.offset },
    );
    yield* this.znodes.writeOffsets(
      moved.map(({ cursor: { topic, partition }, offset }) => ({ topic, partition, offset })),
    );
    for (const { cursor, offset } of moved) if (claims.has(cursor)) claims.set(cursor, offset);
  }
}
