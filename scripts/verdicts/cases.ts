// Configs on either side of each rule, under the catalogue's names. Each is put to every client that has its settings.
import type { Config } from '../../src/model/steps';

export interface Case {
  scope: 'consumer' | 'producer' | 'broker';
  config: Config;
  /** Whether the client goes on to join a group or begin a transaction, on a broker with default settings. */
  connects?: boolean;
}

/** `line` is `name=value` pairs with spaces between them. */
const configOf = (line: string): Config =>
  Object.fromEntries(
    line
      .split(' ')
      .filter(Boolean)
      .map((pair) => pair.split('=') as [string, string]),
  );

const cases = (scope: Case['scope'], lines: string[], connects?: boolean): Case[] =>
  lines.map((line) => ({ scope, config: configOf(line), connects }));

const IN_FLIGHT = 'max.in.flight.requests.per.connection';

export const CASES: Case[] = [
  ...cases('consumer', [
    '',
    ...[9999, 10_000, 10_001].map((ms) => `session.timeout.ms=10000 heartbeat.interval.ms=${ms}`),
    'heartbeat.interval.ms=20000',
    'heartbeat.interval.ms=50000',
    ...[19_999, 20_000].map((ms) => `session.timeout.ms=20000 max.poll.interval.ms=${ms}`),
    'max.poll.interval.ms=30000',
    'session.timeout.ms=400000',
    'partition.assignment.strategy=range,roundrobin',
    'partition.assignment.strategy=range,cooperative-sticky',
    'group.protocol=consumer',
    ...[
      'session.timeout.ms=20000',
      'heartbeat.interval.ms=1000',
      'partition.assignment.strategy=range',
      'max.poll.interval.ms=10000',
      'group.remote.assignor=uniform',
    ].map((pair) => `group.protocol=consumer ${pair}`),
    'group.remote.assignor=uniform',
    ...[19_999, 20_000].map((ms) => `request.timeout.ms=20000 fetch.max.wait.ms=${ms}`),
    ...[30_000, 30_001].map((ms) => `request.timeout.ms=30000 connections.max.idle.ms=${ms}`),
    'session.timeout.ms=20s',
    'session.timeout.ms=PT20S',
    'max.poll.interval.ms=0',
    'max.poll.interval.ms=90000000',
    'fetch.max.wait.ms=5',
    'auto.commit.interval.ms=50',
    'sesion.timeout.ms=20000',
  ]),
  ...cases(
    'consumer',
    [
      ...[5999, 6000].map((ms) => `session.timeout.ms=${ms} heartbeat.interval.ms=1000`),
      // A client that stops reading at the unit asks for 20 ms.
      'session.timeout.ms=20s',
      ...[1_800_000, 1_800_001].flatMap((ms) => [
        `session.timeout.ms=${ms} max.poll.interval.ms=2000000`,
        `session.timeout.ms=${ms} rebalance.timeout.ms=60000`,
      ]),
    ],
    true,
  ),
  ...cases('producer', [
    '',
    ...['acks=1', 'acks=0', 'retries=0', `${IN_FLIGHT}=6`, `${IN_FLIGHT}=6 acks=1`].flatMap((pair) => [
      pair,
      `${pair} enable.idempotence=true`,
      `${pair} enable.idempotence=false`,
    ]),
    'enable.idempotence=true',
    'enable.idempotence=true acks=all',
    ...[1, 2, 5, 6].map((count) => `enable.idempotence=true acks=all ${IN_FLIGHT}=${count}`),
    `enable.idempotence=true acks=all ${IN_FLIGHT}=1 retries=0`,
    ...['', 'enable.idempotence=false', 'acks=1', 'retries=0', `${IN_FLIGHT}=6`].map(
      (pair) => `transactional.id=t ${pair}`,
    ),
    ...[10_099, 10_100].map((ms) => `delivery.timeout.ms=${ms} linger.ms=100 request.timeout.ms=10000`),
    ...[2000, 2001].map((ms) => `delivery.timeout.ms=${ms} linger.ms=2000`),
    'delivery.timeout.ms=10000',
    'delivery.timeout.ms=30000',
    'request.timeout.ms=200000',
    ...[60_000, 60_001].map((ms) => `transactional.id=t transaction.timeout.ms=60000 delivery.timeout.ms=${ms}`),
    'linger.ms=5ms',
    'linger.ms=61000',
  ]),
  ...cases(
    'producer',
    [900_000, 900_001].flatMap((ms) =>
      ['', ` ${IN_FLIGHT}=1`].map(
        (more) => `transactional.id=t transaction.timeout.ms=${ms} enable.idempotence=true acks=all${more}`,
      ),
    ),
    true,
  ),
  ...cases('broker', [
    '',
    ...['replica.socket.timeout.ms', 'replica.lag.time.max.ms'].flatMap((name) => [`${name}=499`, `${name}=500`]),
    'log.retention.hours=0',
    'log.retention.hours=0 log.retention.ms=1',
    'log.retention.ms=-1',
    'log.retention.hours=7d',
    'log.roll.ms=0',
    'group.min.session.timeout.ms=2000000',
    ...[44_999, 45_000, 60_000, 60_001].map((ms) => `group.consumer.session.timeout.ms=${ms}`),
    ...[4999, 5000, 15_001].map((ms) => `group.consumer.heartbeat.interval.ms=${ms}`),
    'group.consumer.session.timeout.ms=6000 group.consumer.min.session.timeout.ms=6000',
    'group.consumer.session.timeout.ms=5000 group.consumer.min.session.timeout.ms=5000',
    'min.insync.replicas=3 default.replication.factor=2',
    'transaction.state.log.min.isr=2 transaction.state.log.replication.factor=1',
    'log.retension.hours=1',
  ]),
];
