import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Api } from '../../../src/protocol';
import { Run } from '../../../src/scenario/run';
import { HaltedError, PortError, listen } from '../../../src/wire';
import { WIRE_LIMITS } from '../../../src/wire/limits';
import { KafkaSocket, batchOf, fetchRequest } from '../../support/kafka-socket';
import { TOPIC, greet, produce } from './lab';

const portOf = (address = ''): number => Number(address.split(':')[1]);
const REFUSED = { code: 'ECONNREFUSED' };

describe('a listener', () => {
  it('starts on a cluster that has already run, stops, and starts again', async () => {
    const run = new Run({});
    run.finish([
      { createTopic: { name: TOPIC, assignment: [[2, 3]], config: { 'retention.ms': -1 } } },
      { produce: { topic: TOPIC, values: ['simulated'] } },
      { crash: 'broker-1' },
      { wait: '1h' },
    ]);
    for (const offset of [1, 2]) {
      const listener = await listen(run);
      try {
        await assert.rejects(KafkaSocket.open(listener.addresses[0]), REFUSED);
        const socket = await KafkaSocket.open(listener.addresses[1], 'app');
        assert.equal((await produce(socket, batchOf('real'))).baseOffset, offset);
        const { responses } = await socket.send(Api.Fetch, 12, fetchRequest(TOPIC));
        assert.equal(responses[0]?.partitions[0]?.highWatermark, offset + 1);
        assert.equal(run.cluster.state().nodes.app?.status, 'running');
      } finally {
        await listener.close();
      }
      await assert.rejects(KafkaSocket.open(listener.addresses[1]), REFUSED);
      assert.equal(run.finish([{ wait: '1m' }, { expect: { nodes: { app: { status: 'stopped' } } } }]), undefined);
    }
  });

  it('names a port that is taken, and keeps none of the others', async () => {
    const run = new Run({ brokers: 2 });
    const squatter = createServer();
    // A free port with a free one below it.
    let port = 0;
    while (port === 0) {
      const probe = await listen(new Run({ brokers: 1 }));
      const lower = portOf(probe.bootstrap);
      await once(squatter.listen(lower + 1, '127.0.0.1'), 'listening').then(
        () => (port = lower),
        () => undefined,
      );
      await probe.close();
    }
    try {
      await assert.rejects(listen(run, { port }), new PortError(port + 1, 'EADDRINUSE'));
      await assert.rejects(KafkaSocket.open(`127.0.0.1:${port}`), REFUSED);
    } finally {
      squatter.close();
    }
    const listener = await listen(run, { port });
    await listener.close();
    assert.equal(listener.bootstrap, `127.0.0.1:${port},127.0.0.1:${port + 1}`);
  });

  it('closes a connection past its limit, and takes new ones when others have gone', async () => {
    const limits: { connections: number } = WIRE_LIMITS;
    const { connections } = limits;
    // The real limit is more files than many systems let one process open.
    limits.connections = 2;
    const listener = await listen(new Run({ brokers: 1 }));
    try {
      const open = (): Promise<KafkaSocket> => KafkaSocket.open(listener.bootstrap);
      const [first, second, third] = [await open(), await open(), await open()];
      await third.ended;
      first.socket.end();
      await first.ended;
      await Promise.all([greet(second), greet(await open())]);
    } finally {
      limits.connections = connections;
      await listener.close();
    }
  });

  it('reports a broken invariant with its seed, and closes', async () => {
    const run = new Run({ seed: 7 });
    const errors: HaltedError[] = [];
    const listener = await listen(run, { onError: (error) => errors.push(error) });
    const socket = await KafkaSocket.open(listener.addresses[0]);
    run.cluster.nodes.brokers.get(1)?.process?.after(5, () => assert.fail('broken'));
    assert.equal((await listener.play([{ wait: '1h' }]))?.kind, 'refused');
    await socket.ended;
    assert.ok(listener.closed && errors[0] instanceof HaltedError);
    assert.match(errors.join(), /^HaltedError: the cluster \(seed 7\) halted: broken$/);
  });
});
