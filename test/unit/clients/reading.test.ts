import assert from 'node:assert/strict';
import { Cluster } from '../../../src/engine/cluster';
import type { Action } from '../../../src/model/steps';
import { checkScenario } from '../../support/scenario';
import { eventsOf } from './story';

/** One partition that holds a and b before c1 starts. */
const begin = (config = '', more = ''): string => `
      steps:
        - createTopic: { name: t, assignment: [[2, 3]], config: { unclean.leader.election.enable: true } }
        - produce: { topic: t, values: [a, b] }
        - startConsumer: { name: c1, group: g, topics: [t], config: { ${config} }, ${more} }
        - wait: 10s`;

describe('a simulated consumer reading', () => {
  it('starts at the end, at the start or not at all, as auto.offset.reset says', () => {
    checkScenario(`${begin()}
        - startConsumer: { name: c2, group: h, topics: [t], config: { auto.offset.reset: earliest } }
        - startConsumer: { name: c3, group: i, topics: [t], config: { auto.offset.reset: none } }
        - wait: 5s
        - produce: { topic: t, values: [c] }
        - wait: 1s
        - expect:
            nodes: { c3: { status: failed } }
            consumers: { c1: { received: [c] }, c2: { received: [a, b, c] }, c3: { error: NO_OFFSET_FOR_PARTITION } }`);
  });

  it('processes again, after a crash, what it had not committed', () => {
    checkScenario(`${begin()}
        - produce: { topic: t, values: [c, d] }
        - wait: 100ms
        - crash: c1
        - restart: c1
        - wait: 1m
        - expect: { consumers: { c1: { received: [c, d, c, d] } }, ledger: { groups: { g: { reprocessed: 2, skipped: 0 } } } }`);
  });

  it('commits after each batch when auto commit is off, and resumes inside a stored batch', () => {
    checkScenario(`${begin('enable.auto.commit: false, max.poll.records: 2', 'processing: 1s')}
        - produce: { topic: t, values: [c, d, e, f, g] }
        - wait: 3500ms
        - expect: { groups: { g: { committed: { t: { 0: 4 } } } }, consumers: { c1: { activity: processing } } }
        - crash: c1
        - restart: c1
        - wait: 1m
        - expect: { consumers: { c1: { received: [c, d, e, e, f, g] } } }`);
  });

  it('has its commit refused after a poll timeout, and goes on', () => {
    checkScenario(`${begin('enable.auto.commit: false, max.poll.interval.ms: 5000', 'processing: 6s')}
        - produce: { topic: t, values: [c] }
        - wait: 7s
        - expect: { nodes: { c1: { status: running } }, consumers: { c1: { error: COMMIT_FAILED } } }`);
  });

  it('gives up on a commit after default.api.timeout.ms', () => {
    checkScenario(`${begin('enable.auto.commit: false, default.api.timeout.ms: 5000', 'processing: 1s')}
        - produce: { topic: t, values: [c] }
        - wait: 500ms
        - cut: { node: c1 }
        - wait: 5s
        - expect: { consumers: { c1: { error: null } } }
        - wait: 1s
        - expect: { consumers: { c1: { error: REQUEST_TIMED_OUT } } }`);
  });

  it('finishes the records in hand before it stops', () => {
    checkScenario(`${begin('', 'processing: 1s')}
        - produce: { topic: t, values: [c, d, e] }
        - wait: 500ms
        - stop: c1
        - wait: 1s
        - expect: { nodes: { c1: { status: stopping } } }
        - wait: 3s
        - expect: { nodes: { c1: { status: stopped } }, consumers: { c1: { received: [c, d, e] } } }`);
  });

  it('waits for fetch.min.bytes, up to fetch.max.wait.ms', () => {
    checkScenario(`${begin('fetch.min.bytes: 10000, fetch.max.wait.ms: 20000')}
        - produce: { topic: t, values: [c] }
        - wait: 10s
        - expect: { consumers: { c1: { received: [] } } }
        - wait: 10s
        - expect: { consumers: { c1: { received: [c] } } }`);
  });

  it('goes back to where the logs part after an unclean election', () => {
    const cluster = checkScenario(`${begin()}
        - stop: broker-3
        - wait: 5s
        - produce: { topic: t, values: [c, d] }
        - wait: 1s
        - stall: { consumer: c1, for: 1m }
        - crash: broker-2
        - restart: broker-3
        - wait: 30s
        - produce: { topic: t, values: [x, y, z] }
        - wait: 1m
        - expect: { consumers: { c1: { received: [c, d, x, y, z] } } }`);
    assert.equal(eventsOf(cluster, 'offsetReset').length, 1);
  });

  function busyRun(seed: number, lazyPolls: boolean): unknown {
    const cluster = new Cluster({ seed }, { lazyPolls });
    const consumer = { group: 'g', topics: ['t'] };
    const actions: Action[] = [
      { createTopic: { name: 't', partitions: 4, replicas: 3 } },
      { startConsumer: { name: 'c1', ...consumer } },
      { startConsumer: { name: 'c2', ...consumer, processing: '700ms', config: { 'enable.auto.commit': false } } },
      { startProducer: { name: 'p', topic: 't', every: '1700ms', config: { 'batch.size': 100 } } },
      { stall: { consumer: 'c1', for: '4s' } },
      { crash: 'broker-2' },
      { freeze: { node: 'c2', for: '3s' } },
      { cut: { node: 'c1', from: ['broker-1'] } },
      { restart: 'broker-2' },
      { heal: 'all' },
      { restart: 'c1' },
    ];
    for (const action of actions) {
      cluster.apply(action);
      cluster.advance(cluster.nowMs + 9001);
    }
    return [cluster.state(), cluster.sim.history.events];
  }

  it('lives through the same events whether or not its idle fetches are played', () => {
    for (const seed of [1, 2, 3]) assert.deepEqual(busyRun(seed, true), busyRun(seed, false));
  });

  it('sends only heartbeats and commits while it is idle', () => {
    const cluster = checkScenario(begin());
    const sent = new Set<string>();
    cluster.sim.network.onMessage = ({ from, name }) => from === 'c1' && sent.add(name);
    cluster.advance(cluster.nowMs + 60_000);
    assert.deepEqual([...sent].sort(), ['Heartbeat', 'OffsetCommit']);
  });
});
