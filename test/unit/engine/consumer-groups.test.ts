import assert from 'node:assert/strict';
import type { Cluster } from '../../../src/engine/cluster';
import { ConsumerGroup } from '../../../src/engine/group/consumer/group';
import { toTopics } from '../../../src/engine/group/consumer/partitions';
import { ownedIn } from '../../../src/engine/group/consumer/tables';
import { replay } from '../../../src/engine/group/records';
import { Api, Data, ErrorCode, decode, encode, encodeVersioned, type ApiDefinition } from '../../../src/protocol';
import { Run } from '../../../src/scenario/run';
import { Dice } from '../../faults/dice';

/** A cluster whose one coordinator is loaded, and a way to send it any request and get the answer. */
function coordinator(config = {}): { cluster: Cluster; run: Run; ask: Ask } {
  const run = new Run({ mode: 'kraft', brokers: 1, config: { 'offsets.topic.num.partitions': 1, ...config } });
  const { cluster } = run;
  run.finish([
    { createTopic: { name: 't1', partitions: 5, replicas: 1 } },
    { createTopic: { name: 't2', partitions: 2, replicas: 1 } },
    { startConsumer: { name: 'c', group: 'other', topics: ['t1'] } },
    { wait: '1s' },
  ]);
  const { network } = cluster.sim;
  const ask: Ask = (api, request) => {
    let answer: unknown;
    const connection = network.connect(network.hosts.get('c')!.process!, 'broker-1', { clientId: 'x', onClosed() {} });
    const version = api.versions.kraft!.max;
    const complete = decode(api.request, version, encode(api.request, version, request as never));
    connection.send(api, complete, { version }, (response) => (answer = response));
    run.finish([{ wait: '10ms' }]);
    connection.close();
    return answer as never;
  };
  return { cluster, run, ask };
}

type Ask = <Request, Response>(api: ApiDefinition<Request, Response>, request: Partial<Request>) => Response;

function consumerGroup({ nodes }: Cluster): ConsumerGroup | undefined {
  const group = nodes.groupWatch.groups.get('g')?.group;
  return group instanceof ConsumerGroup ? group : undefined;
}

const JOINING = { groupId: 'g', memberEpoch: 0, rebalanceTimeoutMs: 8000, topicPartitions: [] };

/** Mostly what a member would send next, and now and then anything. */
function sendSomething(dice: Dice, ask: Ask, group: ConsumerGroup | undefined): void {
  const memberId = dice.oneOf('a', 'b', 'c', 'd', ...(group?.memberIds ?? []));
  const instanceId = dice.chance(0.3) ? dice.oneOf('one', 'two') : (group?.subscriptionOf(memberId).instanceId ?? null);
  const topics = dice.oneOf(['t1'], ['t1'], ['t1', 't2'], ['absent'], []);
  const progress = group?.progressOf(memberId);
  const memberEpoch = dice.chance(0.85) ? (progress?.epoch ?? 0) : dice.int(-2, 4);
  const wishes = {
    subscribedTopicNames: topics,
    subscribedTopicRegex: dice.oneOf(null, null, null, '', 't.', '.*2', '('),
    serverAssignor: dice.oneOf(null, null, 'range', 'uniform'),
  };
  const beat = { groupId: 'g', memberId, instanceId, memberEpoch };
  const classic = { groupId: 'g', memberId, groupInstanceId: instanceId, generationId: memberEpoch };
  const subscription = { topics, userData: null, ownedPartitions: [], generationId: -1, rackId: null };
  const protocols = [{ name: 'range', metadata: encodeVersioned(Data.ConsumerProtocolSubscription, 1, subscription) }];
  const terms = { protocolType: 'consumer', protocols, sessionTimeoutMs: 10_000, rebalanceTimeoutMs: 3000 };
  const acknowledge = (): unknown =>
    ask(Api.ConsumerGroupHeartbeat, { ...beat, topicPartitions: toTopics(progress?.assigned.keys() ?? []) });
  dice.oneOf<() => unknown>(
    () => ask(Api.ConsumerGroupHeartbeat, { ...beat, ...JOINING, ...wishes }),
    () => ask(Api.ConsumerGroupHeartbeat, { ...beat, ...wishes }),
    () => ask(Api.ConsumerGroupHeartbeat, { ...beat, memberEpoch: dice.oneOf(-1, -2) }),
    () => ask(Api.JoinGroup, { ...classic, ...terms, memberId: dice.oneOf(memberId, '') }),
    () => ask(Api.SyncGroup, { ...classic, protocolType: 'consumer', protocolName: 'range' }),
    () => ask(Api.Heartbeat, classic),
    () => ask(Api.LeaveGroup, { groupId: 'g', members: [{ ...classic, reason: null }] }),
    acknowledge,
    acknowledge,
    acknowledge,
  )();
}

describe('the coordinator of a consumer group', () => {
  it('holds what its log replays to, and no partition twice, whatever it is sent', () => {
    const seen = new Set<string>();
    for (let seed = 1; seed <= Number(process.env.FUZZ_ROUNDS ?? 2); seed++) {
      const dice = new Dice(seed, 'requests');
      const { cluster, run, ask } = coordinator({ 'group.initial.rebalance.delay.ms': 0 });
      for (let step = 1; step <= 300; step++) {
        sendSomething(dice, ask, consumerGroup(cluster));
        if (dice.chance(0.2)) run.finish([{ wait: dice.oneOf('1s', '1s', '4s', '20s') }]);
        const group = consumerGroup(cluster);
        seen.add(`${cluster.state().groups.g?.protocol} ${group?.state}`);
        if (!group) continue;
        const owned = group.memberIds.flatMap((id) => ownedIn(group.progressOf(id)));
        assert.equal(new Set(owned).size, owned.length, `seed ${seed}, step ${step}`);
        assert.deepEqual([...group.members.keys()].sort(), group.memberIds.sort());
        if (step % 25 > 0) continue;
        const { log } = group.shard.partition;
        const replayed = replay(log.batchesFrom(log.startOffset), cluster.sim.decompress).get('g');
        assert.deepEqual(replayed?.tables.rows, group.tables.rows, `seed ${seed}, step ${step}`);
        assert.equal(replayed.metadata, undefined);
      }
    }
    for (const state of ['Empty', 'Assigning', 'Reconciling', 'Stable'])
      assert.ok(seen.has(`consumer ${state}`), state);
    assert.ok(seen.has('classic undefined'));
  });

  it('refuses a pattern that would take seconds to match', () => {
    const { ask } = coordinator();
    const join = (subscribedTopicRegex: string): number =>
      ask(Api.ConsumerGroupHeartbeat, { ...JOINING, memberId: 'a', subscribedTopicRegex }).errorCode;
    assert.equal(join('(.?){1000}'.repeat(300)), ErrorCode.INVALID_REGULAR_EXPRESSION);
    assert.equal(join('[a-z]{1,200}-\\d{4}-[0-9a-f]{32}'), ErrorCode.NONE);
  });

  it('gives no partitions for the pattern of a member whose id a static one has taken', () => {
    const { cluster, run, ask } = coordinator();
    const instanceId = 'one';
    ask(Api.ConsumerGroupHeartbeat, { ...JOINING, memberId: 'a', subscribedTopicRegex: 't2' });
    ask(Api.ConsumerGroupHeartbeat, { ...JOINING, memberId: 'b', instanceId, subscribedTopicNames: ['t1'] });
    ask(Api.ConsumerGroupHeartbeat, { groupId: 'g', memberId: 'b', instanceId, memberEpoch: -2 });
    run.finish([{ wait: '2s' }]);
    ask(Api.ConsumerGroupHeartbeat, { ...JOINING, memberId: 'a', instanceId, subscribedTopicNames: ['t1'] });
    assert.deepEqual([...consumerGroup(cluster)!.subscriptions()], ['t1']);
  });

  it('undoes a change that its log refuses', () => {
    const { cluster, ask } = coordinator({ 'message.max.bytes': 2000 });
    ask(Api.ConsumerGroupHeartbeat, { ...JOINING, memberId: 'a', subscribedTopicNames: ['t1'] });
    const before = cluster.state().groups.g;
    const tooLarge = { ...JOINING, memberId: 'b', subscribedTopicNames: ['t1', 'x'.repeat(3000)] };
    assert.equal(ask(Api.ConsumerGroupHeartbeat, tooLarge).errorCode, ErrorCode.UNKNOWN_SERVER_ERROR);
    const { generation, state, members } = cluster.state().groups.g!;
    assert.deepEqual([generation, state, members], [2, 'Stable', before?.members]);
  });
});
