import type { SimulatedClient } from '../../model/client-steps';
import type { AssignorName, Settings } from '../../settings';
import { ASSIGNORS, byMemberIdOnly, kafkajsRoundRobin, type Assignor } from './assignors';

/** What a client library fixes in its code, as opposed to its settings. */
export interface ClientProfile {
  readonly name: SimulatedClient;
  /** As it names itself in ApiVersions. */
  readonly software: { clientSoftwareName: string; clientSoftwareVersion: string };

  /** Where a record without a key goes: to one partition for some bytes or some time, to each in turn, or to any. */
  readonly keyless: 'sticky-batch' | 'sticky-64KiB' | 'sticky-10ms' | 'round-robin' | 'random';
  /** How long the leader may wait for its followers, and how long the producer waits for any answer. */
  readonly produceTimeouts: (settings: Settings<'producer'>) => { brokerMs: number; clientMs: number };

  /** By the name that `partition.assignment.strategy` resolves to. */
  readonly assignors: Record<AssignorName, Assignor>;
  /** Whether the leader asks for metadata before each assignment, and not only for topics that are new to it. */
  readonly refreshesToAssign: boolean;
  /** Whether a pattern is matched again with each metadata response, or only at the start. */
  readonly patterns: 'followed' | 'matched-once';
  /** Whether the application gets one record at a time, however many were fetched. */
  readonly singleRecords: boolean;
  readonly heartbeats: 'thread' | 'between-records';
  /** Whether a rebalance has to wait until the application has finished its records. */
  readonly rejoins: 'in-poll' | 'background';
  /** Whether it gives up its partitions once the coordinator has been silent for a session timeout. */
  readonly expiresOwnSession: boolean;
  /** How long it waits for the answer to a JoinGroup, and the setting that mostly decides that. */
  readonly joinTimeout: (
    requestTimeoutMs: number,
    rebalanceTimeoutMs: number,
  ) => { ms: number; setting: TimeoutSetting };
  /** Whether the application gets an error when that time runs out. */
  readonly reportsJoinTimeout: boolean;
  /** Whether the request timeout of a fetch comes on top of the time for which the broker may hold it. */
  readonly fetchWaitIsExtra: boolean;
  /** After the coordinator has refused it for good, the time until it asks again. Without one, the application ends. */
  readonly refusedJoinRetryMs?: number;

  /** When the offset after a record becomes the one to commit: as it is handed over, or when the next is asked for. */
  readonly stores: 'on-delivery' | 'when-done';
  readonly autoCommits: 'in-poll' | 'background' | 'after-batch';
  /** Whether a commit also holds the partitions in which it has not moved. */
  readonly commitsUnchanged: boolean;
  /** Whether it commits the partitions that a cooperative rebalance takes from it. */
  readonly commitsOnRevoke: 'never' | 'with-auto-commit' | 'always';
  /** Whether it at once commits the position that `auto.offset.reset=latest` gave it. */
  readonly commitsFirstPosition: boolean;

  /** How long a consumer's close may take. */
  readonly closeTimeoutMs: number;
  /** What its JoinGroup gives as the reason, where Java's gives this one. */
  readonly joinReason: (javaReason: string) => string | null;
  readonly leaveReasons: { close: string | null; pollTimeout: string | null };
}

type TimeoutSetting = 'request.timeout.ms' | 'rebalance.timeout.ms';

const software = (clientSoftwareName: string, clientSoftwareVersion: string): ClientProfile['software'] => ({
  clientSoftwareName,
  clientSoftwareVersion,
});

const beyondRebalance = (ms: number): ReturnType<ClientProfile['joinTimeout']> => ({
  ms,
  setting: 'rebalance.timeout.ms',
});

const java: ClientProfile = {
  name: 'java',
  software: software('apache-kafka-java', '3.9.2'),
  keyless: 'sticky-batch',
  produceTimeouts: ({ 'request.timeout.ms': ms }) => ({ brokerMs: ms, clientMs: ms }),
  assignors: ASSIGNORS,
  refreshesToAssign: false,
  patterns: 'followed',
  singleRecords: false,
  heartbeats: 'thread',
  rejoins: 'in-poll',
  expiresOwnSession: false,
  joinTimeout: (requestMs, rebalanceMs) => beyondRebalance(Math.max(requestMs, rebalanceMs + 5000)),
  reportsJoinTimeout: false,
  fetchWaitIsExtra: false,
  stores: 'on-delivery',
  autoCommits: 'in-poll',
  commitsUnchanged: true,
  commitsOnRevoke: 'never',
  commitsFirstPosition: false,
  closeTimeoutMs: 30_000,
  joinReason: (reason) => reason.slice(0, 255),
  leaveReasons: { close: 'the consumer is being closed', pollTimeout: 'consumer poll timeout has expired.' },
};

const withoutReasons = { joinReason: () => null, leaveReasons: { close: null, pollTimeout: null } };

/** What the libraries that do not follow Java's design have in common. */
const independent = { ...java, ...withoutReasons, refreshesToAssign: true, commitsUnchanged: false };

const FRANZ_GO_REASONS: readonly (readonly [RegExp, string])[] = [
  [/^$|given member-id/, 'beginning to manage the group lifecycle'],
  [/^need to revoke/, 'after revoking what was lost in a cooperative rebalance'],
  [/^encountered|^rebalance failed/, 'rejoining after we previously errored and backed off'],
];

export const PROFILES: Record<SimulatedClient, ClientProfile> = {
  java,
  'spring-kafka': {
    ...java,
    name: 'spring-kafka',
    refusedJoinRetryMs: 100,
    commitsUnchanged: false,
    commitsOnRevoke: 'always',
    commitsFirstPosition: true,
    leaveReasons: { ...java.leaveReasons, close: 'the consumer unsubscribed from all topics' },
  },
  librdkafka: {
    ...independent,
    name: 'librdkafka',
    software: software('confluent-kafka-python', '2.16.1'),
    keyless: 'sticky-10ms',
    produceTimeouts: (settings) => ({ brokerMs: settings['request.timeout.ms'], clientMs: 60_000 }),
    singleRecords: true,
    expiresOwnSession: true,
    joinTimeout: (_, rebalanceMs) => beyondRebalance(rebalanceMs + 3000),
    fetchWaitIsExtra: true,
    refusedJoinRetryMs: 2000,
    autoCommits: 'background',
    commitsOnRevoke: 'with-auto-commit',
  },
  kafkajs: {
    ...independent,
    name: 'kafkajs',
    // Its ApiVersions request is too old to hold a name.
    software: software('', ''),
    keyless: 'round-robin',
    produceTimeouts: ({ 'request.timeout.ms': clientMs }) => ({ brokerMs: 30_000, clientMs }),
    assignors: { ...ASSIGNORS, roundrobin: kafkajsRoundRobin },
    patterns: 'matched-once',
    singleRecords: true,
    heartbeats: 'between-records',
    joinTimeout: (requestMs, rebalanceMs) => beyondRebalance(Math.max(requestMs, rebalanceMs + 5000)),
    stores: 'when-done',
    autoCommits: 'after-batch',
  },
  sarama: {
    ...independent,
    name: 'sarama',
    software: software('sarama', 'v1.62.0'),
    keyless: 'random',
    produceTimeouts: ({ 'request.timeout.ms': clientMs }) => ({ brokerMs: 10_000, clientMs }),
    assignors: {
      ...ASSIGNORS,
      range: byMemberIdOnly(ASSIGNORS.range),
      roundrobin: byMemberIdOnly(ASSIGNORS.roundrobin),
    },
    singleRecords: true,
    joinTimeout: (ms) => ({ ms, setting: 'request.timeout.ms' }),
    reportsJoinTimeout: true,
    refusedJoinRetryMs: 2000,
    stores: 'when-done',
    autoCommits: 'background',
    commitsOnRevoke: 'with-auto-commit',
  },
  'franz-go': {
    ...independent,
    name: 'franz-go',
    software: software('kgo', 'v1.22.3'),
    keyless: 'sticky-64KiB',
    produceTimeouts: ({ 'request.timeout.ms': ms }) => ({ brokerMs: ms, clientMs: ms + 10_000 }),
    rejoins: 'background',
    joinTimeout: (overheadMs, rebalanceMs) => beyondRebalance(rebalanceMs + overheadMs),
    fetchWaitIsExtra: true,
    refusedJoinRetryMs: 5000,
    stores: 'when-done',
    autoCommits: 'background',
    commitsOnRevoke: 'with-auto-commit',
    joinReason: (reason) =>
      FRANZ_GO_REASONS.find(([like]) => like.test(reason))?.[1] ?? 'rejoining from normal rebalance',
    leaveReasons: { close: 'client leaving group per normal operation', pollTimeout: null },
  },
  'kafka-python': {
    ...java,
    ...withoutReasons,
    name: 'kafka-python',
    software: software('kafka-python', '3.0.12'),
    keyless: 'random',
  },
};
