// What members of a consumer group subscribe to, and what happens when those topics change.
import { Api } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import { ConsumerGroup, settledPair } from '../requests/consumer-protocol';

const byPattern = (subscribedTopicRegex: string) => ({ subscribedTopicNames: [], subscribedTopicRegex });

export const consumerProtocolTopics: Case[] = [
  claim('new partitions raise the group epoch at the next heartbeat', async (t) => {
    const { group, a, b } = await settledPair(t);
    await t
      .on(1)
      .send(Api.CreatePartitions, { topics: [{ name: t.name, count: 4, assignments: null }], timeoutMs: 60_000 })
      .quietly();
    await group.untilKnown(t.name, 4);
    await group.show();
    await a.beat();
    await b.beat();
    await group.show();
  }),
  claim('a member may subscribe to a topic before it exists', async (t) => {
    const group = new ConsumerGroup(t);
    const a = group.consumer('a');
    await a.join();
    await group.addTopic(t.name, 2);
    await a.beat();
  }),
  claim('the partitions of a deleted topic are revoked like any others', async (t) => {
    const { group, a } = await settledPair(t);
    await t
      .on(1)
      .send(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs: 60_000 })
      .quietly();
    await group.untilKnown(t.name, 0);
    await a.beat();
    await group.show();
    await a.acknowledge();
  }),
  claim('a member that changes its topics gives up the old before it gets the new', async (t) => {
    const { group, a, b } = await settledPair(t);
    const other = await group.addTopic(`${t.name}-other`, 3);
    await a.beat({ subscribedTopicNames: [other, other] });
    await a.acknowledge();
    await b.beat();
    await group.show();
    await a.beat({ subscribedTopicNames: [] });
    await a.acknowledge();
  }),
  claim('a member without topics joins without raising the epoch', async (t) => {
    const group = new ConsumerGroup(t);
    await group.consumer('a').join({ subscribedTopicNames: [] });
    await group.show();
  }),
  claim('with unequal subscriptions the uniform assignor balances the totals', async (t) => {
    const group = await ConsumerGroup.withTopic(t, 6);
    const other = await group.addTopic(`${t.name}-other`, 3);
    const both = { subscribedTopicNames: [t.name, other] };
    await group.settle(group.consumer('a', both), group.consumer('b'), group.consumer('c'));
    await group.show();
  }),
  claim('a pattern is resolved after the heartbeat that brings it, and must match the whole name', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    await group.addTopic(`${t.name}-1`, 1);
    await group.addTopic(`${t.name}-1-more`, 1);
    const pattern = byPattern(`${t.name}(-\\d)?`);
    const [a, b] = [group.consumer('a', pattern), group.consumer('b', pattern)];
    await a.join();
    await group.untilShown('has its topics', ({ groupEpoch }) => groupEpoch === 2);
    await group.show();
    await a.beat();
    await b.join({ serverAssignor: 'range' });
    await group.show();
    await a.beat({ subscribedTopicRegex: '' });
  }),
  claim('a new topic is matched at a heartbeat more than 10 s after the last match', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const a = group.consumer('a', byPattern(`${t.name}.*`));
    await a.join();
    await group.untilShown('has its topics', ({ groupEpoch }) => groupEpoch === 2);
    const took = t.stopwatch();
    await a.beat();
    await group.addTopic(`${t.name}-new`, 1);
    await t.until('the member has the new topic', async () => (await a.quietly()).memberEpoch === 3);
    took(8000, 20_000);
    await group.show();
  }),
  claim('a pattern that RE2 does not take gets INVALID_REGULAR_EXPRESSION', async (t) => {
    const group = new ConsumerGroup(t);
    for (const pattern of ['[', 'a(?=b)', '(a)\\1', 'a{1001}']) await group.consumer('a').join(byPattern(pattern));
    await group.show();
  }),
];
