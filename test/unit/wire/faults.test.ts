import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Api, ErrorCode } from '../../../src/protocol';
import { batchOf, fetchBatches, fetchRequest, produceRequest } from '../../support/kafka-socket';
import { Lab, TOPIC, greet, produce } from './lab';

describe('a fault, seen from a socket', () => {
  const lab = new Lab();
  beforeEach(() => lab.start());

  it('a crash resets every connection and refuses new ones, and a restart listens again', async () => {
    const [idle, waiting, mute] = [await lab.greeted(2), await lab.greeted(2), await lab.connect(2)];
    const fetch = assert.rejects(waiting.send(Api.Fetch, 12, fetchRequest(TOPIC, { maxWaitMs: 60_000 })));
    await lab.greeted(1);
    await lab.cluster.apply({ crash: 'broker-2' });
    for (const socket of [idle, waiting, mute]) assert.equal(await socket.ended, 'ECONNRESET');
    await fetch;
    await assert.rejects(lab.connect(2), { code: 'ECONNREFUSED' });

    await lab.cluster.apply({ expireSession: 'broker-2' }, { restart: 'broker-2' });
    await lab.cluster.waitFor({ brokers: { 2: { up: true, registered: true } } });
    await lab.greeted(2);
  });

  it('the next leader has what a crashed one acknowledged, and the ledger knows it', async () => {
    assert.equal((await produce(await lab.connect(2), batchOf('a', 'b'))).baseOffset, 0);
    await lab.cluster.apply({ crash: 'broker-2' }, { expireSession: 'broker-2' });
    await lab.cluster.waitFor({ topics: { orders: { partitions: [{ leader: 3, highWatermark: 2 }] } } });
    assert.equal((await produce(await lab.connect(1), batchOf('c'))).errorCode, ErrorCode.NOT_LEADER_OR_FOLLOWER);
    assert.equal((await produce(await lab.connect(3), batchOf('c'))).baseOffset, 2);
    assert.equal((await fetchBatches(lab.cluster, TOPIC, 0)).length, 2);
    const { entries, ...totals } = lab.cluster.state().ledger;
    assert.deepEqual(totals, { acked: 3, lost: 0, duplicated: null, groups: {} });
    assert.deepEqual(new Set(entries.map(({ kind }) => kind)), new Set(['acked']));
  });

  it('a frozen broker accepts connections and answers once it thaws', async () => {
    const old = await lab.greeted(2);
    await lab.cluster.apply({ freeze: { node: 'broker-2', for: '300ms' } });
    await Promise.all([greet(old), lab.greeted(2)]);
    assert.equal(lab.cluster.state().nodes['broker-2']?.status, 'running');
  });

  it('a broker without power is silent, and resets its old connections when it is back', async () => {
    const [old, mute] = [await lab.greeted(2), await lab.connect(2)];
    await lab.greeted(1);
    await lab.cluster.apply({ powerOff: 'broker-2' });
    const answer = greet(old);
    assert.ok(await lab.isUnanswered(Promise.race([answer, mute.ended, greet(await lab.connect(2))])));
    await lab.cluster.apply({ expireSession: 'broker-2' }, { restart: 'broker-2' });
    await assert.rejects(answer, /ECONNRESET/);
    assert.equal(await mute.ended, 'ECONNRESET');
  });

  it('a client that is cut off hears nothing, on old connections or new, until the cut heals', async () => {
    const old = await lab.greeted(2);
    await lab.cluster.apply({ cut: { node: 'app' } });
    const answers = [produce(old, batchOf('a')), greet(await lab.connect(3))];
    assert.ok(await lab.isUnanswered(Promise.race(answers)));
    assert.equal(lab.cluster.state().topics.orders?.partitions[0]?.logEndOffset, 0);
    await lab.cluster.apply({ heal: 'app' });
    await Promise.all(answers);
    assert.equal(lab.cluster.state().ledger.acked, 1);
  });

  it('a client cannot escape a cut by reconnecting, and still reaches the brokers that it is not cut from', async () => {
    const first = await lab.greeted(2);
    await lab.cluster.apply({ cut: { node: 'app', from: ['broker-2'] } });
    await first.close();
    await lab.cluster.waitFor({ nodes: { app: { status: 'stopped' } } });
    assert.ok(await lab.isUnanswered(lab.greeted(2)));
    await lab.greeted(3);
  });

  it('a slow link delivers large requests with acks=0 whole and in order', async () => {
    const socket = await lab.greeted(2);
    await lab.cluster.apply({ slow: { node: 'app', by: '50ms' } });
    const batches = [...'abcdefghijkl'].map((letter) => batchOf(letter.repeat(200_000)));
    for (const batch of batches) socket.socket.write(socket.frame(Api.Produce, 9, produceRequest(TOPIC, batch, 0)));
    await greet(socket);
    const lastLetters = (list: Uint8Array[]): unknown[] => list.map((batch) => batch.at(-2));
    assert.deepEqual(lastLetters(await fetchBatches(lab.cluster, TOPIC, 0)), lastLetters(batches));
  });

  it('a real client cannot be crashed or restarted from the lab', async () => {
    const socket = await lab.greeted(1);
    for (const step of [{ crash: 'app' }, { restart: 'app' }, { stop: 'app' }]) {
      await assert.rejects(lab.cluster.apply(step), { name: 'StepError', kind: 'refused' });
    }
    await greet(socket);
  });

  it('a broker whose port was taken while it was down says so, and listens once the port is free', async () => {
    await lab.cluster.apply({ crash: 'broker-2' }, { expireSession: 'broker-2' });
    const port = Number(lab.cluster.addresses[1]?.split(':')[1]);
    const squatter = createServer().listen(port, '127.0.0.1');
    await once(squatter, 'listening');
    try {
      await lab.cluster.apply({ restart: 'broker-2' });
      await lab.cluster.waitFor(() => lab.warnings.length > 0);
    } finally {
      squatter.close();
    }
    await lab.cluster.waitFor(() => lab.greeted(2).catch(() => false));
    assert.deepEqual(lab.warnings, [`Broker 2 cannot listen again: port ${port} is already in use. It keeps trying.`]);
  });
});
