// Eligible leader replicas, and DescribeTopicPartitions, which shows them.
import { Api, type DescribeTopicPartitionsRequest } from '../../../../src/protocol';
import { ALONE_IN_KRAFT, claim, onlyIn, type Case } from '../case';
import type { Driver, Sparse } from '../driver';
import { batchOf, fetchFrom, fill, produce } from '../requests/records';
import {
  CONTROLLER,
  configure,
  createTopic,
  describePartitions,
  reassign,
  stopBroker,
  untilLeader,
} from '../requests/topics';

const BROKER = 4;
const [SET, DELETE] = [0, 1];

/** Broker 2 is the leader and alone in sync, below the minimum of two. */
async function fallBelowTheMinimum(t: Driver): Promise<void> {
  await createTopic(t, [[2, 3]], { 'min.insync.replicas': 2 });
  await fill(t, 2, ['ab']);
  await stopBroker(t, 3);
  await untilLeader(t, 2, 1);
}

async function showSettled(t: Driver): Promise<void> {
  await t.wait(3000);
  await describePartitions(t);
}

const describe = (t: Driver, names: string[], rest: Sparse<DescribeTopicPartitionsRequest> = {}) =>
  t.on(2).ask(Api.DescribeTopicPartitions, { topics: names.map((name) => ({ name })), ...rest });

export const eligibleLeaders: Case[] = [
  claim('DescribeTopicPartitions describes topics by name, or says UNKNOWN_TOPIC_OR_PARTITION', async (t) => {
    await createTopic(t, [
      [3, 1],
      [2, 3],
    ]);
    await describe(t, [`${t.name}-absent`, t.name, t.name]);
    await describe(t, ['a b']);
  }),
  claim('DescribeTopicPartitions stops at its limit, and gives a cursor for the rest', async (t) => {
    const second = `${t.name}-2`;
    await createTopic(t, [[1], [2], [3]]);
    await createTopic(t, [[3]], {}, second);
    for (const responsePartitionLimit of [2, 3, 4, 0]) await describe(t, [second, t.name], { responsePartitionLimit });
    await describe(t, [second, t.name], { cursor: { topicName: t.name, partitionIndex: 2 } });
    await describe(t, [second, t.name], { cursor: { topicName: second, partitionIndex: 0 } });
  }),
  claim('a cursor outside the topics asked for, or before partition 0, gets INVALID_REQUEST', async (t) => {
    await createTopic(t);
    await describe(t, [t.name], { cursor: { topicName: 'other', partitionIndex: 0 } });
    await describe(t, [t.name], { cursor: { topicName: t.name, partitionIndex: -1 } });
  }),
  claim('a reassignment that ends below min ISR leaves the replicas that it removed eligible', async (t) => {
    await createTopic(t, [[1, 2, 3]], { 'min.insync.replicas': 2 });
    await reassign(t, [1]);
    await showSettled(t);
  }),
  claim('min ISR can be neither set for one broker nor removed from the cluster: INVALID_CONFIG', async (t) => {
    for (const [resourceName, configOperation] of [
      ['2', SET],
      ['', DELETE],
    ] as const) {
      const configs = [{ name: 'min.insync.replicas', configOperation, value: '1' }];
      await t.on(2).ask(Api.IncrementalAlterConfigs, { resources: [{ resourceType: BROKER, resourceName, configs }] });
    }
  }),
  claim(
    'a replica that leaves the ISR is eligible only if the ISR falls below its minimum, and until it is back there',
    async (t) => {
      await createTopic(t, [[1, 2, 3]], { 'min.insync.replicas': 2 });
      for (const brokerId of [3, 2]) {
        await stopBroker(t, brokerId);
        await describePartitions(t);
      }
      await t.recover('start', 3);
      await untilLeader(t, 1, 2);
      await describePartitions(t);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'when the last replica in sync crashes, an eligible one leads with every committed record',
    async (t) => {
      await fallBelowTheMinimum(t);
      await produce(t, 2, batchOf('c'), { acks: 1 });
      await t.fault('crash', 2);
      await untilLeader(t, -1, 0);
      await describePartitions(t);
      await t.recover('start', 3);
      await untilLeader(t, 3, 1);
      await describePartitions(t);
      await t.recover('start', 2);
      await untilLeader(t, 3, 2);
      await showSettled(t);
      await fetchFrom(t, 3);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a replica that crashed is no longer eligible when it returns, and the partition waits for one that stopped',
    async (t) => {
      await fallBelowTheMinimum(t);
      await t.fault('crash', 2);
      await untilLeader(t, -1, 0);
      await t.recover('start', 2);
      await showSettled(t);
      await t.recover('start', 3);
      await untilLeader(t, 3, 2);
      await describePartitions(t);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'when every eligible replica has crashed, the last known leader is elected',
    async (t) => {
      await createTopic(t, [[2, 3]], { 'min.insync.replicas': 2 });
      await fill(t, 2, ['ab']);
      await t.fault('crash', 3);
      await untilLeader(t, 2, 1);
      await t.fault('crash', 2);
      await untilLeader(t, -1, 0);
      await t.recover('start', 3);
      await showSettled(t);
      await t.recover('start', 2);
      await untilLeader(t, 2, 2);
      await showSettled(t);
      await fetchFrom(t, 2);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a change of min ISR empties the eligible replicas',
    async (t) => {
      await fallBelowTheMinimum(t);
      await describePartitions(t);
      await configure(t, { 'min.insync.replicas': 3 });
      await showSettled(t);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a follower that lags out of the ISR is eligible too, and an empty list of topics asks for all',
    async (t) => {
      await createTopic(t, [[1, 3]], { 'min.insync.replicas': 2 });
      await t.fault('pause', 3);
      await fill(t, 1, ['a'], { acks: 1 });
      await untilLeader(t, 1, 1);
      await t.on(CONTROLLER).ask(Api.DescribeTopicPartitions, { topics: [] });
    },
    { alone: true, config: { 'replica.lag.time.max.ms': 6000, 'broker.session.timeout.ms': 60_000 } },
  ),
].map((each) => onlyIn('kraft', each));
