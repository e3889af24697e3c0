import { Api, ErrorCode, ZERO_UUID, errorName, isRetriable, type OffsetFetchResponseGroup } from '../../../protocol';
import { groupBy } from '../../collections';
import { outOfRange } from '../../ledger/blame';
import type { Start } from '../../ledger/reading';
import type { Link } from '../net/link';
import { nest, perTopic } from '../topic-partition';
import type { ConsumerContext } from './context';
import type { Coordinator } from './coordinator';
import { isolationLevelOf } from './fetch-session';
import type { Membership } from './membership';
import type { Cursor, Ownership } from './ownership';

const LIST_OFFSETS_TIMESTAMP = { earliest: -2, latest: -1 };

/** The cursors that a request asked about. */
class Question {
  private readonly turns: Map<Cursor, number>;

  constructor(
    private readonly ownership: Ownership,
    cursors: readonly Cursor[],
  ) {
    this.turns = new Map(cursors.map((cursor) => [cursor, cursor.turn]));
    for (const cursor of cursors) cursor.waiting = true;
  }

  /** Those that nothing has moved on since. */
  get open(): Cursor[] {
    return [...this.turns].filter(([cursor, turn]) => cursor.turn === turn).map(([cursor]) => cursor);
  }

  find(topic: string, partition: number): Cursor | undefined {
    const cursor = this.ownership.cursor(topic, partition);
    return this.turns.get(cursor) === cursor.turn ? cursor : undefined;
  }
}

/** Gets each owned partition a position: from the group's commit or by reset, and checked against each new leader. */
export class Positions {
  /** Called when a partition without a committed offset begins at the end of its log. */
  onStartAtEnd: ((cursor: Cursor) => void) | undefined;
  private metadataVersion = -1;
  private committedFailures = 0;

  constructor(
    private readonly context: ConsumerContext,
    private readonly ownership: Ownership,
    /** Without one, whoever gains a partition also gives it its position. */
    private readonly coordinator?: Coordinator,
    private readonly membership?: Membership,
  ) {}

  followLeaders(): void {
    const { version } = this.context.client.metadata;
    if (version === this.metadataVersion) return;
    this.metadataVersion = version;
    for (const cursor of this.ownership.owned) {
      if (cursor.state === 'fetching' || cursor.state === 'validating') this.follow(cursor);
    }
  }

  /** Asks whatever can be asked now. */
  update(): void {
    if (this.ownership.unsettled.size === 0) return;
    const { metadata } = this.context.client;
    const idle = [...this.ownership.unsettled].filter(({ waiting }) => !waiting);
    for (const [state, cursors] of groupBy(idle, ({ state }) => state)) {
      if (state === 'initializing') {
        this.askCommitted(cursors);
        continue;
      }
      const resetting = state === 'resetting';
      for (const [link, led] of groupBy(cursors, (cursor) => (resetting ? metadata.leader(cursor) : cursor.leader))) {
        if (!link) metadata.requestUpdate();
        else if (link.backingOff) continue;
        else if (resetting) this.askLogBound(link, led);
        else this.askEpochEnd(link, led);
      }
    }
  }

  /** The position is missing or wrong. `error` is what the application gets if it has ruled out a reset. */
  reset(cursor: Cursor, error: string): void {
    const { sim, raise } = this.context;
    cursor.outOfRange = error !== 'NO_OFFSET_FOR_PARTITION';
    if (cursor.outOfRange) sim.cause = outOfRange(sim, cursor, cursor.offset) ?? sim.cause;
    if (this.policy === 'none') raise(error);
    else this.ownership.enter(cursor, 'resetting');
  }

  private get policy(): 'earliest' | 'latest' | 'none' {
    return this.context.settings['auto.offset.reset'];
  }

  private follow(cursor: Cursor): void {
    const { metadata } = this.context.client;
    const topic = metadata.topics.get(cursor.topic);
    const leadership = metadata.leadership(cursor);
    const leader = metadata.leader(cursor);
    if (!topic || !leadership || !leader) return metadata.requestUpdate();
    if (leader === cursor.leader && leadership.leaderEpoch === cursor.leaderEpoch && topic.id === cursor.topicId)
      return;
    const recreated = cursor.topicId !== ZERO_UUID && cursor.topicId !== topic.id;
    // Kafka 0.8 had no leader epochs to check a position by.
    const validates = cursor.epoch >= 0 && !this.context.legacy;
    // What it skips in the new topic is known only once its position there is.
    if (recreated && validates) cursor.stint = undefined;
    else if (recreated) this.beginStint(cursor, { cause: metadata.cause, from: 'jump' });
    cursor.leader = leader;
    cursor.leaderEpoch = leadership.leaderEpoch;
    cursor.topicId = topic.id;
    this.ownership.enter(cursor, validates ? 'validating' : 'fetching');
  }

  private beginStint(cursor: Cursor, why: Start): void {
    const { ledger, group, process } = this.context;
    cursor.stint = ledger.reading(group, cursor.topic, cursor.partition)?.begin(process.name, cursor.offset, why);
  }

  seek(cursor: Cursor, offset: number, epoch: number, from: Start['from'] = 'commit'): void {
    cursor.offset = cursor.committed = offset;
    this.beginStint(cursor, { cause: this.context.sim.cause, from });
    cursor.topicId = ZERO_UUID;
    cursor.epoch = epoch;
    cursor.leader = undefined;
    this.ownership.enter(cursor, epoch >= 0 ? 'validating' : 'fetching');
    this.follow(cursor);
  }

  private askCommitted(cursors: readonly Cursor[]): void {
    const { group, client, wake } = this.context;
    const link = this.coordinator?.link;
    if (!link) return;
    const question = new Question(this.ownership, cursors);
    const topics = nest(cursors).map(({ topic, partitions }) => ({ name: topic, partitionIndexes: partitions }));
    const groups = [{ groupId: group, memberId: null, memberEpoch: -1, ...this.membership?.fetchingAs, topics }];
    link.send(Api.OffsetFetch, { groupId: '', topics: null, groups, requireStable: true }, (answer) => {
      const result = typeof answer === 'number' ? undefined : answer.groups[0];
      if (result) this.onCommitted(result, question);
      const { open } = question;
      if (open.length === 0) this.committedFailures = 0;
      else this.ownership.rest(open, client.retryBackoff(this.committedFailures++));
      wake();
    });
  }

  private onCommitted({ errorCode, topics }: OffsetFetchResponseGroup, question: Question): void {
    const { client, sim, raise } = this.context;
    const failed = topics.flatMap(({ partitions }) => partitions).find((one) => one.errorCode !== ErrorCode.NONE);
    const error = errorCode || (failed?.errorCode ?? ErrorCode.NONE);
    // The next heartbeat settles both.
    if (error === ErrorCode.STALE_MEMBER_EPOCH || error === ErrorCode.UNKNOWN_MEMBER_ID) return;
    if (error !== ErrorCode.NONE) return isRetriable(error) ? this.coordinator?.check(error) : raise(errorName(error));
    for (const { name, partitions } of topics) {
      for (const { partitionIndex, committedOffset, committedLeaderEpoch } of partitions) {
        const cursor = question.find(name, partitionIndex);
        if (!cursor) continue;
        sim.cause = cursor.cause;
        client.metadata.sawEpoch(cursor, committedLeaderEpoch);
        if (committedOffset >= 0) this.seek(cursor, committedOffset, committedLeaderEpoch);
        else this.reset(cursor, 'NO_OFFSET_FOR_PARTITION');
      }
    }
  }

  private askLogBound(link: Link, cursors: readonly Cursor[]): void {
    const { client, sim, who, settings } = this.context;
    const policy = this.policy === 'earliest' ? 'earliest' : 'latest';
    const question = new Question(this.ownership, cursors);
    const topics = perTopic(cursors, (name, ofTopic) => ({
      name,
      partitions: ofTopic.map((cursor) => ({
        partitionIndex: cursor.partition,
        currentLeaderEpoch: client.metadata.leadership(cursor)?.leaderEpoch ?? -1,
        timestamp: LIST_OFFSETS_TIMESTAMP[policy],
        maxNumOffsets: 1,
      })),
    }));
    link.send(Api.ListOffsets, { replicaId: -1, isolationLevel: isolationLevelOf(settings), topics }, (answer) => {
      for (const { name: topic, partitions } of typeof answer === 'number' ? [] : answer.topics) {
        for (const { partitionIndex: partition, errorCode, offset } of partitions) {
          const cursor = question.find(topic, partition);
          if (!cursor || errorCode !== ErrorCode.NONE || offset < 0) continue;
          sim.record({ type: 'offsetReset', ...who, topic, partition, offset, policy }, cursor.cause);
          this.seek(cursor, offset, -1, cursor.outOfRange ? 'jump' : 'default');
          if (policy === 'latest' && !cursor.outOfRange) this.onStartAtEnd?.(cursor);
        }
      }
      this.retryOpen(question);
    });
  }

  private askEpochEnd(link: Link, cursors: readonly Cursor[]): void {
    const question = new Question(this.ownership, cursors);
    const topics = perTopic(cursors, (topic, ofTopic) => ({
      topic,
      partitions: ofTopic.map(({ partition, leaderEpoch, epoch }) => ({
        partition,
        currentLeaderEpoch: leaderEpoch,
        leaderEpoch: epoch,
      })),
    }));
    link.send(Api.OffsetForLeaderEpoch, { replicaId: -1, topics }, (answer) => {
      for (const { topic, partitions } of typeof answer === 'number' ? [] : answer.topics) {
        for (const { partition, errorCode, leaderEpoch, endOffset } of partitions) {
          const cursor = question.find(topic, partition);
          if (cursor && errorCode === ErrorCode.NONE) this.validate(cursor, leaderEpoch, endOffset);
        }
      }
      this.retryOpen(question);
    });
  }

  /** If the log was cut below the position, reading goes on where the logs part, whichever the reset policy. */
  private validate(cursor: Cursor, epoch: number, endOffset: number): void {
    if (epoch < 0 || endOffset < 0) return this.reset(cursor, 'LOG_TRUNCATION');
    if (endOffset < cursor.offset) {
      if (this.policy === 'none') return this.context.raise('LOG_TRUNCATION');
      cursor.offset = endOffset;
      cursor.epoch = epoch;
    }
    if (!cursor.stint) this.beginStint(cursor, { cause: cursor.cause, from: 'jump' });
    this.ownership.enter(cursor, 'fetching');
  }

  private retryOpen({ open }: Question): void {
    const { client, wake } = this.context;
    wake();
    if (open.length === 0) return;
    client.metadata.requestUpdate();
    this.ownership.rest(open, client.retryBackoffMs);
  }
}
