// Eleven incidents from public bug reports, each with its fix.
import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { causesOf, eventsOf } from './story';

describe('a handler that takes ten minutes', () => {
  const working = (consumer: string, then: string): ReturnType<typeof checkScenario> =>
    checkScenario(`
      steps:
        - createTopic: { name: jobs, partitions: 1, replicas: 3 }
        - startConsumer: { name: c1, group: g1, topics: [jobs], slowRecords: { big: 10m }, ${consumer} }
        - wait: 10s
        - produce: { topic: jobs, values: [small] }
        - wait: 6s
        - produce: { topic: jobs, values: [big] }
        ${then}
    `);

  for (const commit of ['auto', 'after']) {
    it(`costs kafkajs its place after 30 s, and its commit (${commit}), so the record comes again`, () => {
      const cluster = working(
        `client: kafkajs, commit: ${commit}`,
        `- wait: 24s
        - expect: { groups: { g1: { state: Stable } } }
        - wait: 7s
        - expect: { groups: { g1: { state: Empty, rebalances: [{}, { cause: session-timeout }] } } }
        - wait: 20m
        - expect: { groups: { g1: { committed: { jobs: { 0: 1 } } } }, consumers: { c1: { received: [small, big, big] } } }`,
      );
      const chain = ['memberRemoved', 'heartbeatsPaused', 'slowRecord', 'nodeStatus', 'action'];
      assert.deepEqual(causesOf(cluster, eventsOf(cluster, 'memberRemoved')[0]), chain);
      const [failure] = eventsOf(cluster, 'commitFailed');
      assert.equal(failure?.error, 'UNKNOWN_MEMBER_ID');
      assert.deepEqual(causesOf(cluster, failure).slice(-chain.length), chain);
    });
  }

  it('is within a longer session of kafkajs', () => {
    working(
      'client: kafkajs, config: { session.timeout.ms: 900000 }',
      `- wait: 11m
        - expect: { groups: { g1: { generation: 1, committed: { jobs: { 0: 2 } } } } }`,
    );
  });

  for (const client of ['java', 'spring-kafka', 'kafka-python', 'librdkafka']) {
    it(`makes ${client} leave after 300 s, however long its session is`, () => {
      const cluster = working(
        `client: ${client}, config: { session.timeout.ms: 300000 }`,
        `- wait: 299s
        - expect: { groups: { g1: { state: Stable } } }
        - wait: 2s
        - expect: { groups: { g1: { state: Empty, rebalances: [{}, { cause: poll-timeout }] } } }`,
      );
      const causes = causesOf(cluster, eventsOf(cluster, 'memberRemoved')[0]);
      assert.deepEqual(causes.slice(0, 3), ['memberRemoved', 'pollTimeout', 'slowRecord']);
    });
  }

  for (const consumer of ['config: { max.poll.interval.ms: 900000 }', 'client: sarama', 'client: franz-go']) {
    it(`does no harm with ${consumer}`, () => {
      working(
        consumer,
        `- wait: 11m
        - expect: { groups: { g1: { generation: 1, committed: { jobs: { 0: 2 } } } } }`,
      );
    });
  }
});

describe('a consumer that is restarted at once', () => {
  for (const [how, fault, isStatic, waitMs] of [
    ['waits out its old session after a crash', 'crash: c1', false, [42_000, 45_100]],
    ['does not wait after a clean stop', 'wait: 0s', false, [0, 3100]],
    ['does not wait with a static id', 'crash: c1', true, [0, 100]],
  ] as const) {
    it(how, () => {
      const cluster = checkScenario(`
        steps:
          - createTopic: { name: orders, partitions: 1, replicas: 3 }
          - startConsumer: { name: c1, group: g1, topics: [orders], static: ${isStatic} }
          - wait: 10s
          - ${fault}
          - restart: c1
          - wait: 1m
      `);
      const startMs = eventsOf(cluster, 'nodeStatus').at(-1)!.timeMs;
      const tookMs = eventsOf(cluster, 'ownershipChanged').at(-1)!.timeMs - startMs;
      assert.ok(tookMs >= waitMs[0] && tookMs <= waitMs[1], `it took ${tookMs} ms`);
    });
  }
});

describe('a join that is held for 50 s', () => {
  const joining = (config: string): ReturnType<typeof checkScenario> =>
    checkScenario(`
      steps:
        - createTopic: { name: jobs, partitions: 2, replicas: 3 }
        - startConsumer: { name: c1, group: g1, topics: [jobs], client: sarama, processing: 50s }
        - wait: 10s
        - produce: { topic: jobs, values: [a] }
        - wait: 100ms
        - startConsumer: { name: c2, group: g1, topics: [jobs], client: sarama, config: ${config} }
        - wait: 1m
        - expect: { groups: { g1: { state: Stable, generation: 2 } } }
    `);

  it('is given up by sarama at its read timeout', () => {
    const cluster = joining('{}');
    assert.deepEqual(
      eventsOf(cluster, 'joinAbandoned').map(({ node, timeoutMs, setting, rebalanceTimeoutMs }) => [
        node,
        timeoutMs,
        setting,
        rebalanceTimeoutMs,
      ]),
      [['c2', 30_000, 'Net.ReadTimeout', 60_000]],
    );
    assert.equal(cluster.state().consumers.c2?.error, 'REQUEST_TIMED_OUT');
  });

  it('is waited for with a longer read timeout', () => {
    assert.deepEqual(eventsOf(joining('{ request.timeout.ms: 65000 }'), 'joinAbandoned'), []);
  });
});

describe('a rolling swap from kafkajs to librdkafka', () => {
  it('keeps the new members out until the last old one has gone', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: orders, partitions: 2, replicas: 3 }
        - startConsumer: { name: c1, group: g1, topics: [orders], client: kafkajs }
        - startConsumer: { name: c2, group: g1, topics: [orders], client: kafkajs }
        - wait: 15s
        - rollingRestart: { group: g1, pause: 30s, client: librdkafka, config: { partition.assignment.strategy: roundrobin } }
        - wait: 29s
        - expect:
            groups: { g1: { state: Stable, assignor: RoundRobinAssigner, members: { c1: null, c2: { assignment: { orders: [0, 1] } } } } }
            consumers: { c1: { client: librdkafka, error: INCONSISTENT_GROUP_PROTOCOL }, c2: { client: kafkajs } }
        - wait: 15s
        - expect: { groups: { g1: { state: Stable, assignor: roundrobin, members: { c1: {}, c2: {} } } } }
    `);
    const errors = eventsOf(cluster, 'clientError');
    assert.deepEqual(
      errors.map((error) => causesOf(cluster, error)[1]),
      ['memberRefused'],
    );
  });
});

describe('two kafkajs consumers with one group id and different topics', () => {
  it('leave partitions unread in a Stable group, until each has a group of its own', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: orders, partitions: 2, replicas: 3 }
        - createTopic: { name: refunds, partitions: 2, replicas: 3 }
        - produce: { topic: orders, values: [o1, o2], spread: round-robin }
        - produce: { topic: refunds, values: [r1, r2], spread: round-robin }
        - startConsumer: { name: c1, group: g1, topics: [orders], client: kafkajs, config: { auto.offset.reset: earliest } }
        - wait: 2s
        - startConsumer: { name: c2, group: g1, topics: [refunds], client: kafkajs, config: { auto.offset.reset: earliest } }
        - wait: 1m
        - expect:
            groups: { g1: { state: Stable, generation: 1, leader: c1 } }
            consumers: { c1: { received: [o1] }, c2: { received: [], error: null } }
        - restartWith: { node: c2, group: g2 }
        - wait: 20s
        - expect: { consumers: { c1: { receivedCount: 2 }, c2: { receivedCount: 2 } } }
    `);
    assert.deepEqual(
      eventsOf(cluster, 'topicsUnassigned').map(({ topics }) => topics),
      [['refunds']],
    );
    assert.deepEqual(
      eventsOf(cluster, 'assignmentIgnored').map(({ topics }) => topics),
      [['orders']],
    );
  });
});

describe('a planned change of leader', () => {
  for (const [producer, lost] of [
    ['client: sarama', '{ min: 1 }'],
    ['config: { acks: 1 }', '{ min: 1 }'],
    ['client: sarama, config: { acks: all }', '0'],
  ]) {
    it(`loses ${lost === '0' ? 'no' : 'some'} acknowledged records with ${producer}`, () => {
      checkScenario(`
        steps:
          - createTopic: { name: orders, assignment: [[2, 3, 1]] }
          - startProducer: { name: p1, topic: orders, every: 10ms, ${producer} }
          - slow: { node: broker-2, from: [broker-3], by: 50ms }
          - wait: 2s
          - stop: broker-2
          - wait: 3s
          - expect: { producers: { p1: { acked: { min: 300 } } }, ledger: { lost: ${lost} } }
      `);
    });
  }
});

describe('answers that come too late', () => {
  for (const client of ['java', 'librdkafka', 'kafkajs', 'franz-go', 'kafka-python']) {
    for (const idempotent of [false, true]) {
      it(`make ${client} store a record ${idempotent ? 'once with' : 'again without'} idempotence`, () => {
        checkScenario(`
          steps:
            - createTopic: { name: orders, assignment: [[2, 3, 1]] }
            - startProducer: { name: p1, client: ${client}, config: { request.timeout.ms: 2000, enable.idempotence: ${idempotent} } }
            - produce: { producer: p1, topic: orders, values: [a] }
            - wait: 2s
            - freeze: { node: broker-3, for: 5s }
            - produce: { producer: p1, topic: orders, values: [b] }
            - wait: 15s
            - expect: { producers: { p1: { acked: 2 } }, ledger: { duplicated: ${idempotent ? 0 : '{ min: 1 }'} } }
        `);
      });
    }
  }
});

describe('a crash in the middle of a record', () => {
  for (const [consumer, by] of [
    ['client: librdkafka', 'auto-commit'],
    ['client: kafkajs, commit: before', 'before'],
    ['commit: before, config: { max.poll.records: 1 }', 'before'],
    ['client: librdkafka, config: { enable.auto.offset.store: false }'],
    ['client: librdkafka, commit: after'],
    ...['java', 'spring-kafka', 'kafkajs', 'sarama', 'franz-go', 'kafka-python'].map((client) => [`client: ${client}`]),
  ]) {
    it(`${by ? 'skips it' : 'skips nothing'} with ${consumer}`, () => {
      const cluster = checkScenario(`
        steps:
          - createTopic: { name: jobs, partitions: 1, replicas: 3 }
          - startConsumer: { name: c1, group: g1, topics: [jobs], slowRecords: { b: 20s }, ${consumer} }
          - wait: 10s
          - produce: { topic: jobs, values: [a] }
          - wait: 6s
          - produce: { topic: jobs, values: [b, c] }
          - wait: 10s
          - crash: c1
          - restart: c1
          - wait: 90s
          - expect:
              consumers: { c1: { received: ${by ? '[a, c]' : '[a, b, c]'} } }
              ledger: { groups: { g1: { skipped: ${by ? 1 : 0} } } }
      `);
      assert.deepEqual(
        eventsOf(cluster, 'committedAhead').map((event) => [event.offset, event.by]),
        by ? [[1, by]] : [],
      );
    });
  }
});

describe('a writer that dies in a transaction', () => {
  for (const [remedy, waitS] of [
    ['wait: 0s', 15],
    ['restart: writer', 1],
  ] as const) {
    it(`stalls readers of committed records for up to ${waitS} s more after "${remedy}"`, () => {
      checkScenario(`
        steps:
          - createTopic: { name: orders, partitions: 1, replicas: 3 }
          - startConsumer: { name: careful, group: g1, topics: [orders], client: librdkafka }
          - startConsumer: { name: hasty, group: g2, topics: [orders] }
          - startProducer: { name: writer, config: { transactional.id: w } }
          - wait: 10s
          - beginTransaction: writer
          - produce: { producer: writer, topic: orders, values: [open] }
          - wait: 1s
          - crash: writer
          - produce: { topic: orders, values: [plain] }
          - wait: 55s
          - expect: { consumers: { careful: { received: [] }, hasty: { received: [open, plain] } } }
          - ${remedy}
          - wait: ${waitS}s
          - expect: { consumers: { careful: { received: [plain] } } }
      `);
    });
  }
});

describe('a consumer at a breakpoint', () => {
  const DEBUGGING = '{ session.timeout.ms: 1800000, max.poll.interval.ms: 1800000 }';
  for (const [pause, client, config, rebalances] of [
    ['stall: { consumer', 'java', '{}', '[{}, { cause: poll-timeout, startMs: { min: 310000 } }]'],
    ['freeze: { node', 'java', '{}', '[{}, { cause: session-timeout, startMs: { max: 55000 } }]'],
    ['stall: { consumer', 'kafkajs', '{}', '[{}, { cause: session-timeout, startMs: { max: 40000 } }]'],
    ['stall: { consumer', 'java', DEBUGGING, '[{}]'],
    ['freeze: { node', 'java', DEBUGGING, '[{}]'],
  ]) {
    it(`with ${client}, ${config} and ${pause?.split(':')[0]}, has the rebalances ${rebalances}`, () => {
      checkScenario(`
        steps:
          - createTopic: { name: orders, partitions: 1, replicas: 3 }
          - startConsumer: { name: c1, group: g1, topics: [orders], client: ${client}, config: ${config} }
          - wait: 10s
          - ${pause}: c1, for: 10m }
          - wait: 6m
          - expect: { groups: { g1: { rebalances: ${rebalances} } } }
      `);
    });
  }
});
