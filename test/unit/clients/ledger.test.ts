import assert from 'node:assert/strict';
import type { Cluster } from '../../../src/engine/cluster';
import { Gateway, type Link } from '../../../src/engine/gateway';
import { exchangesOf } from '../../../src/engine/view/exchanges';
import { Api } from '../../../src/protocol';
import { requestFrame } from '../../../src/protocol/frames';
import { batchOf, produceRequest } from '../../support/kafka-socket';
import { checkScenario } from '../../support/scenario';
import { causesOf } from './story';

const begin = (config = '', topic = 'assignment: [[2, 3, 1]]'): string => `
      config: { log.retention.check.interval.ms: 1000 }
      steps:
        - createTopic: { name: t, ${topic} }
        - startProducer: { name: p, config: { ${config} } }
        - produce: { producer: p, topic: t, values: [first] }
        - wait: 3s`;
const send = (...values: string[]): string => `- produce: { producer: p, topic: t, values: [${values.join()}] }`;
const reader = (config = '', name = 'c'): string =>
  `- startConsumer: { name: ${name}, group: g, topics: [t], config: { auto.offset.reset: earliest, ${config} } }`;

/** Each entry but the acknowledged, with the type of the event that did it. */
function damage(cluster: Cluster): string[] {
  return cluster.state().ledger.entries.flatMap(({ kind, firstOffset, lastOffset, event }) => {
    const own = cluster.sim.history.events.find(({ id }) => id === event);
    return own ? `${kind} ${firstOffset}-${lastOffset} by ${causesOf(cluster, own)[1]}` : [];
  });
}

const attempts = (cluster: Cluster): string[] =>
  exchangesOf(cluster.nodes, 'p')
    .slice(1)
    .map(({ firstValue, attempt, handling, answer }) =>
      [firstValue, attempt, handling?.outcome, answer?.error ?? answer?.outcome].join(' '),
    );

describe('a retry', () => {
  for (const idempotent of [true, false]) {
    const setting = `enable.idempotence: ${idempotent}`;
    const stored = idempotent ? '[first, a]' : '[first, a, a]';

    it(`stores a batch ${idempotent ? 'once' : 'twice'} after a lost acknowledgement, with ${setting}`, () => {
      const cluster = checkScenario(`${begin(setting)}
        - loseAck: p
        ${send('a')}
        ${reader()}
        - wait: 5s
        - expect: { consumers: { c: { received: ${stored} } } }`);
      assert.deepEqual(attempts(cluster), [
        'a 1 appended lost',
        `a 2 ${idempotent ? 'duplicate' : 'appended'} arrived`,
      ]);
      assert.deepEqual(damage(cluster), idempotent ? [] : ['duplicated 2-2 by ackLost']);
    });

    it(`does the same at the next leader, with ${setting}`, () => {
      const cluster = checkScenario(`${begin(setting)}
        ${reader()}
        - wait: 10s
        - loseAck: p
        ${send('a')}
        - wait: 30ms
        - crash: broker-2
        - wait: 30s
        - expect: { consumers: { c: { received: ${stored} } }, ledger: { duplicated: ${idempotent ? 0 : 1} } }`);
      const { broker, handling } = exchangesOf(cluster.nodes, 'p').at(-1)!;
      assert.deepEqual([broker, handling?.outcome], [3, idempotent ? 'duplicate' : 'appended']);
    });

    it(`${idempotent ? 'keeps its place before' : 'falls behind'} the requests in flight, with ${setting}`, () => {
      const cluster = checkScenario(`${begin(setting)}
        - refuseProduce: p
        ${send('a')}
        - wait: 1ms
        ${send('b', 'c')}
        ${reader()}
        - wait: 5s
        - expect: { consumers: { c: { received: [first, ${idempotent ? 'a, b, c' : 'b, c, a'}] } } }`);
      assert.deepEqual(attempts(cluster).slice(0, 2), [
        'a 1 refused NOT_ENOUGH_REPLICAS',
        idempotent ? 'b 1 refused OUT_OF_ORDER_SEQUENCE_NUMBER' : 'b 1 appended arrived',
      ]);
    });
  }
});

describe("a real producer's exchanges", () => {
  it('show what the broker made of each batch, and an answer that the connection did not wait for', () => {
    const cluster = checkScenario(begin());
    const gateway = new Gateway(cluster, (id) => ({ host: '127.0.0.1', port: 9091 + id }));
    const produce = (broker: number, value: string, waitMs: number): Link => {
      const link = gateway.accept(broker, { address: '127.0.0.1', write: () => undefined, reset: () => undefined });
      const head = { version: 9, correlationId: 1, clientId: 'app' };
      link.receive(Buffer.concat(requestFrame(Api.Produce, head, produceRequest('t', batchOf(value)))).subarray(4));
      cluster.advance(cluster.nowMs + waitMs);
      return link;
    };
    produce(2, 'a', 100);
    produce(1, 'b', 100);
    produce(2, 'c', 2).close();
    assert.deepEqual(
      exchangesOf(cluster.nodes, 'app').map(({ firstValue, handling, answer }) => [
        firstValue,
        handling?.outcome,
        answer?.outcome,
      ]),
      [
        ['a', 'appended', 'arrived'],
        [null, 'refused', 'arrived'],
        ['c', 'appended', 'lost'],
      ],
    );
  });
});

describe('the ledger', () => {
  it('blames the election of a leader that never had the records', () => {
    const cluster = checkScenario(`${begin('acks: 1')}
        - cut: { node: broker-2, from: [broker-1, broker-3] }
        ${send('a', 'b')}
        - wait: 1s
        - crash: broker-2
        - wait: 30s
        - expect: { ledger: { lost: 2, entries: [{ kind: acked, count: 3 }, { kind: lost, producer: p, count: 2 }] } }`);
    assert.deepEqual(damage(cluster), ['lost 1-2 by leaderChanged']);
  });

  it('blames a power loss only once no replica has the records', () => {
    const cluster = checkScenario(`${begin('', 'assignment: [[2, 3]]')}
        - powerOff: broker-2
        - expect: { ledger: { lost: 0 } }
        - powerOff: broker-3`);
    assert.deepEqual(damage(cluster), ['lost 0-0 by logTruncated']);
  });

  it('blames the crash of a consumer for what it processes again after its restart', () => {
    const cluster = checkScenario(`${begin()}
        ${reader()}
        - wait: 10s
        ${send('a', 'b')}
        - wait: 100ms
        - crash: c
        - restart: c
        - wait: 1m`);
    assert.deepEqual(damage(cluster), ['reprocessed 1-2 by nodeStatus']);
  });

  it('blames the eviction of a slow consumer for what two members both process', () => {
    const cluster = checkScenario(`${begin()}
        ${reader('max.poll.interval.ms: 6000')}
        - wait: 10s
        ${send('a', 'b')}
        - wait: 100ms
        - stall: { consumer: c, for: 1m }
        ${reader('max.poll.interval.ms: 6000', 'd')}
        - wait: 30s`);
    assert.deepEqual(damage(cluster), ['reprocessed 1-2 by memberRemoved']);
  });

  it('counts what retention took from a stopped group as skipped', () => {
    const cluster = checkScenario(`${begin('', 'config: { retention.ms: 40000 }')}
        ${reader()}
        - wait: 10s
        - stop: c
        - wait: 1s
        ${send('a', 'b')}
        - wait: 1m
        - restart: c
        - wait: 10s`);
    assert.deepEqual(damage(cluster), ['skipped 1-2 by offsetReset']);
    assert.equal(causesOf(cluster, cluster.sim.history.events.at(-1))[2], 'segmentsDeleted');
  });

  it('does not count what compaction took', () => {
    const { consumers, ledger } = checkScenario(`
      steps:
        - createTopic: { name: t, config: { cleanup.policy: compact, segment.bytes: 500 } }
        ${reader()}
        - wait: 5s
        - stop: c
        - startProducer: { name: p, topic: t, every: 100ms, size: 20, keys: 3 }
        - wait: 5s
        - stop: p
        - wait: 20s
        - restart: c
        - wait: 10s`).state();
    assert.ok(consumers.c!.receivedCount < ledger.acked / 2);
    assert.equal(consumers.c!.received.at(-1), String(ledger.acked).padEnd(20, '.'));
    assert.deepEqual(ledger.groups.g, { reprocessed: 0, skipped: 0 });
  });
});
