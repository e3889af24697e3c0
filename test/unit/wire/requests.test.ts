import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Api, ErrorCode } from '../../../src/protocol';
import { readResponse } from '../../../src/protocol/frames';
import { batchOf, fetchRequest, produceRequest } from '../../support/kafka-socket';
import { Lab, TOPIC, greet, produce } from './lab';

const NO_SOFTWARE = { clientSoftwareName: '', clientSoftwareVersion: '' };
const ALL_TOPICS = {
  topics: null,
  allowAutoTopicCreation: false,
  includeClusterAuthorizedOperations: false,
  includeTopicAuthorizedOperations: false,
};

describe('requests on a socket', () => {
  const lab = new Lab();
  const endOffset = (): number | undefined => lab.cluster.state().topics.orders?.partitions[0]?.logEndOffset;

  it('are answered in order, so a quick one waits behind a held fetch', async () => {
    await lab.start();
    const socket = await lab.connect(2);
    const fetch = socket.send(Api.Fetch, 12, fetchRequest(TOPIC, { maxWaitMs: 60_000 }));
    const quick = greet(socket);
    assert.ok(await lab.isUnanswered(quick));
    await produce(await lab.connect(2), batchOf('a'));
    assert.equal((await fetch).responses[0]?.partitions[0]?.highWatermark, 1);
    await quick;
  });

  it('are stored in the order sent, however many are on their way', async () => {
    await lab.start();
    const socket = await lab.connect(2);
    const outcomes = await Promise.all(Array.from({ length: 500 }, () => produce(socket, batchOf('a'))));
    assert.deepEqual(
      outcomes.map(({ baseOffset }) => baseOffset),
      [...outcomes.keys()],
    );
  });

  it('may arrive a byte at a time', async () => {
    await lab.start();
    const socket = await lab.connect(2);
    const payload = socket.nextPayload();
    for (const byte of socket.frame(Api.Produce, 9, produceRequest(TOPIC, batchOf('a')))) {
      socket.socket.write(Uint8Array.of(byte));
      await nextTurn();
    }
    assert.equal(
      readResponse(Api.Produce, 9, await payload).response.responses[0]?.partitionResponses[0]?.errorCode,
      0,
    );
  });

  it('with acks=0 get no response, and are stored even if the client closes at once', async () => {
    await lab.start();
    const socket = await lab.connect(2);
    const frame = socket.frame(Api.Produce, 9, produceRequest(TOPIC, batchOf('a'), 0));
    socket.socket.write(frame);
    await greet(socket);
    socket.socket.end(Buffer.concat(Array.from({ length: 2000 }, () => frame)));
    await lab.cluster.waitFor(() => endOffset() === 2001);
    assert.equal(lab.cluster.state().ledger.acked, 0);
  });

  it('are not taken from a client that does not read its responses', async () => {
    await lab.start();
    const socket = await lab.connect(2);
    await produce(socket, batchOf('x'.repeat(1_000_000)));
    socket.socket.pause();
    const fetches = Array.from({ length: 64 }, () => socket.send(Api.Fetch, 12, fetchRequest(TOPIC)));
    const last = produce(socket, batchOf('behind the fetches'));
    for (let round = 0; round < 10; round++) assert.ok(await lab.isUnanswered(last));
    assert.equal(endOffset(), 1);
    socket.socket.resume();
    await Promise.all(fetches);
    assert.equal((await last).baseOffset, 1);
  });

  it('are not read without end while they cannot be handled', async () => {
    await lab.start();
    const socket = await lab.greeted(2);
    await lab.cluster.apply({ cut: { node: 'app' } });
    const frame = socket.frame(Api.Produce, 9, produceRequest(TOPIC, batchOf('x'.repeat(1_000_000)), 0));
    const written = new Promise((resolve) => socket.socket.write(Buffer.concat(Array(64).fill(frame)), resolve));
    for (let round = 0; round < 20; round++) assert.ok(await lab.isUnanswered(written));
    await lab.cluster.apply({ heal: 'app' });
    await lab.cluster.waitFor(() => endOffset() === 64);
  });

  it('ApiVersions of a version from the future is answered in version 0, and the connection lives on', async () => {
    await lab.start();
    const socket = await lab.connect(1);
    const frame = socket.frame(Api.ApiVersions, 4, { clientSoftwareName: 'future', clientSoftwareVersion: '9' });
    frame.writeInt16BE(99, 6);
    socket.socket.write(frame);
    const { response } = readResponse(Api.ApiVersions, 0, await socket.nextPayload());
    assert.equal(response.errorCode, ErrorCode.UNSUPPORTED_VERSION);
    assert.deepEqual(response.apiKeys, [{ apiKey: 18, minVersion: 0, maxVersion: 4 }]);
    await greet(socket);
    assert.equal(lab.cluster.state().nodes.app?.software, 'future 9');
  });

  it('ApiVersions lists Produce v0, without which librdkafka does not compress, and nothing between brokers', async () => {
    await lab.start();
    const { apiKeys } = await (await lab.connect(1)).send(Api.ApiVersions, 0, NO_SOFTWARE);
    assert.equal(apiKeys.find(({ apiKey }) => apiKey === Api.Produce.key)?.minVersion, 0);
    assert.ok(!apiKeys.some(({ apiKey }) => apiKey === Api.LeaderAndIsr.key));
  });

  it('Metadata names the advertised host, while the brokers listen on loopback', async () => {
    const { addresses } = await lab.start({ advertisedHost: 'localhost' });
    const socket = await lab.connect(1);
    const { brokers } = await socket.send(Api.Metadata, 12, ALL_TOPICS);
    assert.deepEqual(brokers.map(({ host, port }) => `${host}:${port}`).sort(), addresses.toSorted());
    assert.match(addresses.join(), /^(localhost:\d+,?){3}$/);
    assert.equal(socket.socket.remoteAddress, '127.0.0.1');
  });
});
