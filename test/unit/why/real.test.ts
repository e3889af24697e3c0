import assert from 'node:assert/strict';
import { writeAssignment, writeSubscription } from '../../../src/engine/clients/assignors';
import { Api } from '../../../src/protocol';
import type { KafkaSocket } from '../../support/kafka-socket';
import { Lab, TOPIC } from '../wire/lab';

describe('Why? for a real client', () => {
  const lab = new Lab();
  const metadata = writeSubscription({ topics: [TOPIC], owned: [], generation: -1, userData: null });
  const identity = { groupId: 'g', groupInstanceId: 'one' };

  const join = (socket: KafkaSocket, name: string, groupInstanceId = 'one') =>
    socket.send(Api.JoinGroup, 9, {
      ...{ groupId: 'g', groupInstanceId, memberId: '', sessionTimeoutMs: 6000, rebalanceTimeoutMs: 9000 },
      ...{ protocolType: 'consumer', protocols: [{ name, metadata }], reason: 'a <b>new</b> deployment' },
    });

  /** One member, of a client that calls itself sarama, which has the partition. */
  async function member() {
    await lab.start({ config: { 'group.initial.rebalance.delay.ms': 0, 'offsets.topic.num.partitions': 1 } });
    await lab.cluster.apply({ startConsumer: { name: 'first', group: 'other', topics: [TOPIC] } });
    const { groups } = await lab.cluster.waitFor({ groups: { other: { state: 'Stable' } } });
    const coordinator = groups.other!.coordinator!;
    const socket = await lab.greeted(coordinator, 'app', 'sarama');
    const { memberId, generationId } = await join(socket, 'range');
    const assignments = [{ memberId, assignment: writeAssignment([{ topic: TOPIC, partition: 0 }]) }];
    const protocol = { protocolType: 'consumer', protocolName: 'range' };
    await socket.send(Api.SyncGroup, 5, { ...identity, ...protocol, memberId, generationId, assignments });
    return { socket, memberId, coordinator };
  }

  const told = (question: Parameters<typeof lab.cluster.why>[0]) =>
    lab.cluster.why(question).chains.flatMap(({ links }) => links.map(({ text, note }) => `${text}|${note ?? ''}`));

  it('quotes the reasons that it sent, and leaves open what a broker cannot know', async () => {
    const { socket, memberId } = await member();
    assert.deepEqual(told({ group: 'g' }), [
      'app is a real client: the broker sees only what it sends|',
      'Group g began to rebalance: app joined|The client gave the reason "a <b>new</b> deployment".',
    ]);
    const members = [{ memberId, groupInstanceId: 'one', reason: 'shutting down' }];
    await socket.send(Api.LeaveGroup, 5, { groupId: 'g', memberId: '', members });
    assert.match(told({ group: 'g' }).join('\n'), /app left\|The client gave the reason "shutting down"/);
    const { cost, rebalances, unreadSince } = lab.cluster.state().groups.g!;
    for (const { unread, unreadMs, totalUnreadMs, reprocessed } of [cost, ...rebalances.map((each) => each.cost!)])
      assert.deepEqual([unread, unreadMs, totalUnreadMs, reprocessed, unreadSince], [null, null, null, null, null]);
  });

  it('tells of its disconnection under its own name for the session, and of another’s refusal', async () => {
    const { socket, coordinator } = await member();
    await join(await lab.greeted(coordinator, 'new'), 'roundrobin', 'two');
    await socket.close();
    await lab.cluster.waitFor({ nodes: { app: { status: 'stopped' } } });
    const { summary, chains } = lab.cluster.why({ group: 'g' });
    assert.deepEqual(summary, [
      'app disconnected → nobody in g reads orders-0',
      'new is refused: it offers roundrobin, and the group has range',
    ]);
    assert.deepEqual(chains[0]!.links.at(-1)!.settings, [
      { owner: 'app', name: 'Consumer.Group.Session.Timeout', value: '6 s' },
    ]);
  });
});
