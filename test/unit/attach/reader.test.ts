import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { freePort } from '../../../scripts/conformance/ports';
import { parseAddresses, parseZooKeeper } from '../../../src/attach';
import { Connection } from '../../../src/attach/connection';
import { readZnodes } from '../../../src/attach/znodes';
import { Api, ErrorCode } from '../../../src/protocol';
import { consumer, Front, ORDERS } from './front';

const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

describe('reading a cluster', () => {
  const front = new Front();
  const produce = { produce: { topic: 'orders', values: ['a', 'b', 'c', 'd'], spread: 'round-robin' as const } };
  const caughtUp = { state: 'Stable', committed: { orders: { 0: 2, 1: 1, 2: 1 } } };

  it('finds the partitions, groups of both protocols and lag that the cluster has, and only reads', async () => {
    const modern = consumer('c2', 'new', { 'group.protocol': 'consumer' });
    const config = {
      'group.consumer.heartbeat.interval.ms': 20,
      'group.consumer.min.heartbeat.interval.ms': 20,
      'group.consumer.assignment.interval.ms': 0,
    };
    await front.start({ mode: 'kraft', config }, ORDERS, produce, consumer('c1', 'old'), modern);
    await front.lab.waitFor({ groups: { old: caughtUp, new: caughtUp } });
    await front.lab.apply({ crash: 'c1' }, { crash: 'c2' }, produce);
    const truth = await front.lab.waitFor({ groups: { old: { lag: { orders: { 0: 2, 1: 1, 2: 1 } } } } });
    const seen = await front.reader().sample();

    assert.deepEqual([seen.mode, seen.controller, seen.problems], ['kraft', truth.controller, []]);
    assert.deepEqual(plain(seen.topics.orders), {
      config: { 'retention.ms': '3600000' },
      partitions: truth.topics.orders?.partitions.map(
        ({ leader, replicas, isr, leaderEpoch, logStartOffset, highWatermark, logEndOffset }) => ({
          leader,
          replicas,
          isr,
          leaderEpoch,
          logStartOffset,
          highWatermark,
          logEndOffset,
        }),
      ),
    });
    for (const [name, member] of [
      ['old', 'c1'],
      ['new', 'c2'],
    ] as const) {
      const [ours, theirs] = [seen.groups[name], truth.groups[name]];
      for (const field of [
        'state',
        'protocol',
        'coordinator',
        'offsetsPartition',
        'assignor',
        'committed',
        'lag',
      ] as const)
        assert.deepEqual(plain(ours?.[field]), plain(theirs?.[field]), field);
      assert.deepEqual(plain(ours?.members[member]?.assignment), { orders: [0, 1, 2] });
    }
    assert.deepEqual([seen.groups.old?.generation, seen.groups.new?.generation], [null, truth.groups.new?.generation]);

    assert.deepEqual([...new Set(front.requests.map(({ name }) => name))].sort(), [
      'ApiVersions',
      'ConsumerGroupDescribe',
      'DescribeCluster',
      'DescribeConfigs',
      'DescribeGroups',
      'DescribeQuorum',
      'ListGroups',
      'ListOffsets',
      'Metadata',
      'OffsetFetch',
    ]);
    for (const { body } of front.requests.filter(({ name }) => name === 'Metadata'))
      assert.equal((body as { allowAutoTopicCreation: boolean }).allowAutoTopicCreation, false);
  });

  it('creates no offsets topic, and sends as many requests for 300 partitions as for 3', async () => {
    await front.start({}, ORDERS);
    await front.reader().sample();
    const few = front.requests.splice(0).length;
    await front.lab.apply({ createTopic: { name: 'wide', partitions: 300, replicas: 1 } });
    assert.equal((await front.reader().sample()).topics.wide?.partitions[299]?.highWatermark, 0);
    assert.equal(front.requests.length, few);
    assert.deepEqual(Object.keys(front.lab.state().topics).sort(), ['orders', 'wide']);
  });

  it('refuses to send a request that could change the cluster', async () => {
    await front.start();
    const connection = new Connection(parseAddresses(front.bootstrap)[0]!, {}, 30_000);
    await connection.ready;
    await assert.rejects(
      connection.send(Api.FindCoordinator, { key: 'g', keyType: 0, coordinatorKeys: ['g'] }),
      /not a read request/,
    );
    await assert.rejects(
      connection.send(Api.Metadata, { topics: [], allowAutoTopicCreation: true } as never),
      /must not create/,
    );
    connection.close();
    assert.deepEqual(
      front.requests.map(({ name }) => name),
      ['ApiVersions'],
    );
  });

  it('reads a broker of Kafka 1.0', async () => {
    await front.start({}, ORDERS, produce, consumer('c1', 'g'));
    await front.lab.waitFor({ groups: { g: caughtUp } });
    const newest = new Map([
      [Api.Metadata.key, 5],
      [Api.ListOffsets.key, 2],
      [Api.OffsetFetch.key, 3],
      [Api.ListGroups.key, 1],
      [Api.DescribeGroups.key, 1],
    ]);
    front.change(Api.ApiVersions, (response) => ({
      ...response,
      apiKeys: response.apiKeys.flatMap((api) =>
        newest.has(api.apiKey) ? { ...api, maxVersion: newest.get(api.apiKey)! } : [],
      ),
    }));
    const { groups, topics, problems } = await front.reader().sample();
    assert.deepEqual(plain(groups.g?.lag), { orders: { 0: 0, 1: 0, 2: 0 } });
    assert.deepEqual([topics.orders?.partitions[0]?.leaderEpoch, topics.orders?.config], [null, null]);
    assert.match(problems.map(({ message }) => message).join(), /^[^,]*no version of DescribeConfigs[^,]*$/);
  });

  it('names an unreachable advertised listener, and shows the rest', async () => {
    await front.start({}, ORDERS);
    const port = await freePort();
    front.change(Api.Metadata, (response) => ({
      ...response,
      brokers: response.brokers.map((each) => (each.nodeId === 2 ? { ...each, port } : each)),
    }));
    const { brokers, topics, problems } = await front.reader().sample();
    assert.deepEqual(
      Object.values(brokers).map(({ up }) => up),
      [true, null, true],
    );
    assert.deepEqual(
      topics.orders?.partitions.map(({ highWatermark }) => highWatermark),
      [0, null, 0],
    );
    assert.deepEqual(
      problems.map(({ kind }) => kind),
      ['listener'],
    );
    assert.match(problems[0]!.message, new RegExp(`advertised listener of broker-2 .*:${port}: nothing listens`));
  });

  it('notices a topic that is hidden from it, and an advertised listener that leads to another cluster', async () => {
    await front.start({ brokers: 1 }, { createTopic: { name: 'orders' } }, consumer('c1', 'g'));
    await front.lab.waitFor({ groups: { g: { state: 'Stable' } } });
    const said = async (): Promise<string> =>
      (await front.reader().sample()).problems.map(({ message }) => message).join();
    front.change(Api.Metadata, (response) => ({ ...response, topics: [] }));
    assert.match(await said(), /does not list orders.*Describe on the topic/);
    front.change(Api.Metadata, (response) =>
      response.topics.length > 0 ? response : { ...response, clusterId: 'other' },
    );
    assert.match(await said(), /listener of broker-1.*another cluster/);
  });

  it('names a missing permission, and leaves the lag unknown', async () => {
    await front.start({}, ORDERS, produce, consumer('c1', 'g'));
    await front.lab.waitFor({ groups: { g: caughtUp } });
    const denied = { errorCode: ErrorCode.TOPIC_AUTHORIZATION_FAILED, offset: -1 };
    front.change(Api.ListOffsets, ({ topics }) => ({
      topics: topics.map(({ name, partitions }) => ({
        name,
        partitions: partitions.map((each) => (name === 'orders' ? { ...each, ...denied } : each)),
      })),
    }));
    const { groups, problems } = await front.reader().sample();
    assert.deepEqual(plain([groups.g?.committed, groups.g?.lag]), [
      caughtUp.committed,
      { orders: { 0: null, 1: null, 2: null } },
    ]);
    const message =
      'Missing permission: reading the offsets of orders needs Describe on the topic (TOPIC_AUTHORIZATION_FAILED).';
    assert.deepEqual(problems, [{ kind: 'permission', message }]);
  });

  it('names what is wrong with an address, and goes on to the next', async () => {
    await front.start();
    const nobody = `127.0.0.1:${await freePort()}`;
    const web = await front.listen(createServer((socket) => socket.write('HTTP/1.1 400 Bad Request\r\n\r\n')));
    const silent = await front.listen(createServer());
    await assert.rejects(front.reader({ bootstrap: nobody }).sample(), {
      kind: 'address',
      message: /nothing listens there/,
    });
    await assert.rejects(front.reader({ bootstrap: `127.0.0.1:${web}` }).sample(), /not a Kafka broker/);
    await assert.rejects(
      front.reader({ bootstrap: `127.0.0.1:${silent}`, timeoutMs: 30 }).sample(),
      /did not answer within 30 ms/,
    );
    assert.equal(
      (await front.reader({ bootstrap: `${nobody},${front.bootstrap}` }).sample()).controller,
      front.lab.state().controller,
    );
  });

  it('gives up on a ZooKeeper that does not answer, and leaves no connection open', async () => {
    const server = createServer((socket) => socket.resume());
    const { znodes, problems } = await readZnodes(`127.0.0.1:${await front.listen(server)}`, 'id', 50);
    assert.deepEqual([znodes, problems.map(({ kind }) => kind)], [null, ['zookeeper']]);
    await once(server.close(), 'close');
  });

  it('reads addresses as Kafka’s clients do', () => {
    assert.deepEqual(parseAddresses(' SSL://a.example:9093, [::1]:9092,'), [
      { host: 'a.example', port: 9093 },
      { host: '::1', port: 9092 },
    ]);
    for (const text of ['', 'host', 'host:0', 'host:65536', ':9092'])
      assert.throws(() => parseAddresses(text), /HOST:PORT/);
    assert.throws(
      () => parseAddresses('me:hunter2@host:1'),
      ({ message }: Error) => !message.includes('hunter2'),
    );
    assert.equal(parseZooKeeper('a:1, b:2/kafka/'), 'a:1,b:2/kafka');
    assert.throws(() => parseZooKeeper('a:1/../x'), /must be a path/);
  });
});
