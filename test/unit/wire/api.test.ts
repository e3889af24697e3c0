import assert from 'node:assert/strict';
import { startCluster, type StartOptions, type Step } from '../../../src/api';
import { Lab } from './lab';

describe('the API', () => {
  const lab = new Lab();

  it('applies steps, waits for a condition, and gives the events since then', async () => {
    const cluster = await lab.start();
    const lastId = cluster.events().at(-1)?.id;
    await cluster.apply({ stop: { leaderOf: 'orders-0' } });
    const state = await cluster.waitFor(({ topics }) => topics.orders?.partitions[0]?.leader === 3);
    assert.deepEqual(state.topics.orders?.partitions[0]?.isr, [3, 1]);
    assert.equal(cluster.events(lastId)[0]?.type, 'action');
  });

  it('takes no step if any is invalid, and says which and why', async () => {
    const cluster = await lab.start();
    const misspelt = { crahs: 'broker-2' } as unknown as Step;
    await assert.rejects(cluster.apply({ crash: 'broker-1' }, misspelt), {
      kind: 'invalid',
      index: 1,
      message: /crash/,
    });
    assert.ok(cluster.state().brokers[1]?.up);
  });

  it('rejects a step that cannot be done, and an expect that does not hold', async () => {
    const cluster = await lab.start();
    await assert.rejects(cluster.apply({ crash: 'nobody' }), { kind: 'refused', message: /nobody/ });
    await assert.rejects(cluster.apply({ expect: { ledger: { acked: 1 } } }), { kind: 'unmet', message: /found 0/ });
  });

  it('says what differs when a wait runs out, and does not wait for a misspelt field', async () => {
    const cluster = await lab.start();
    const late = cluster.waitFor({ ledger: { acked: 1 } }, { timeoutMs: 20 });
    await assert.rejects(late, { name: 'WaitError', message: /within 20 ms: ledger.acked: expected 1, found 0/ });
    await assert.rejects(cluster.waitFor({ legder: {} }), { name: 'StepError', message: /ledger/ });
  });

  it('refuses bad options by name', async () => {
    const cases: [object, RegExp][] = [
      [{ brokers: 0 }, /brokers/],
      [{ port: 65_535 }, /port must be a whole number from 1 to 65533/],
      [{ advertisedHost: 'kafka:9092' }, /without a port/],
      [{ memoryLimitBytes: -1 }, /memory limit/],
      [{ config: { 'min.insync.replica': 2 } }, /min.insync.replicas/],
    ];
    for (const [options, message] of cases) await assert.rejects(startCluster(options as StartOptions), { message });
  });

  it('closes with no port, socket or timer left, and ends what was waiting', async () => {
    const count = (kinds: RegExp): number => process.getActiveResourcesInfo().filter((kind) => kinds.test(kind)).length;
    // Mocha's own timer for this test starts once the test has yielded.
    await new Promise(setImmediate);
    const before = count(/TCP|Timeout/);
    const cluster = await lab.start();
    const socket = await lab.greeted(1);
    const waits = [cluster.apply({ wait: '1h' }), cluster.waitFor(() => false)].map((wait) => assert.rejects(wait));
    await cluster.close();
    await Promise.all([...waits, socket.close(), cluster.close()]);
    assert.ok(count(/TCP|Timeout/) <= before, process.getActiveResourcesInfo().join());
    await assert.rejects(cluster.apply({ crash: 'broker-1' }), /stopped listening/);
    assert.equal(cluster.state().brokers[1]?.up, true);
  });
});
