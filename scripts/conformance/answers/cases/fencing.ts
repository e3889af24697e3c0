// Brokers that register with the KRaft controller, fall silent, shut down and come back.
import { Api } from '../../../../src/protocol';
import { ALONE_IN_KRAFT, claim, onlyIn, type Case } from '../case';
import { showBrokers } from '../requests/quorum';
import { batchOf, fetchFrom, fill, produce } from '../requests/records';
import { segmentsOf } from '../requests/storage';
import {
  CONTROLLER,
  assigned,
  createTopic,
  describePartitions,
  reassign,
  showMetadata,
  stopBroker,
  untilLeader,
  untilPartitions,
} from '../requests/topics';

const timeoutMs = 60_000;
/** Broker 2 leads the first and follows the second. */
const LED_AND_FOLLOWED = [
  [2, 3, 1],
  [3, 2, 1],
];

export const fencing: Case[] = [
  claim(
    'a crashed broker is fenced 9 s after its last heartbeat, and only a new leader raises the leader epoch',
    async (t) => {
      await createTopic(t, LED_AND_FOLLOWED);
      await t.fault('crash', 2);
      const took = t.stopwatch();
      await showBrokers(t);
      await untilLeader(t, 3, 2);
      took(6500, 13_000);
      await describePartitions(t);
      await showMetadata(t);
      await showBrokers(t);
      await t.on(CONTROLLER).ask(Api.DescribeCluster, {}, 2);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a pause within the session changes nothing; after a longer one the broker is unfenced and follows',
    async (t) => {
      await createTopic(t, LED_AND_FOLLOWED);
      await t.fault('pause', 2);
      await t.wait(4000);
      await t.recover('resume', 2);
      await t.wait(6000);
      await describePartitions(t);
      await t.fault('pause', 2);
      await untilLeader(t, 3, 2);
      await t.recover('resume', 2);
      await untilPartitions(t, 'are in sync', (all) => all.every(({ isrNodes }) => isrNodes.length === 3));
      await describePartitions(t);
      await showBrokers(t);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a broker that restarts after a crash waits for its old session to end, and then follows',
    async (t) => {
      await createTopic(t, LED_AND_FOLLOWED);
      await fill(t, 2, ['ab']);
      await t.fault('crash', 2);
      const took = t.stopwatch();
      await t.recover('start', 2);
      took(27_500, 45_000);
      await untilLeader(t, 3, 3);
      await untilPartitions(t, 'are in sync', (all) => all.every(({ isrNodes }) => isrNodes.length === 3));
      await describePartitions(t);
    },
    { alone: true, config: { 'broker.session.timeout.ms': 30_000 } },
  ),
  claim(
    'a controlled shutdown leaves the broker registered but fenced, and its next start waits for the old session',
    async (t) => {
      await createTopic(t, LED_AND_FOLLOWED);
      const took = t.stopwatch();
      await stopBroker(t, 2);
      took(0, 20_000);
      await describePartitions(t);
      await showBrokers(t);
      await t.recover('start', 2);
      took(40_000, 60_000);
      await untilPartitions(t, 'are in sync', (all) => all.every(({ isrNodes }) => isrNodes.length === 3));
      await describePartitions(t);
      await showBrokers(t);
    },
    { alone: true, config: { 'broker.session.timeout.ms': 40_000 } },
  ),
  claim(
    'a fenced broker gets replicas but no place in the ISR, and INVALID_REPLICA_ASSIGNMENT if it is the only one',
    async (t) => {
      await stopBroker(t, 3);
      await createTopic(t, [[3, 2]]);
      await describePartitions(t);
      const topics = [
        assigned('alone', [[3]]),
        { name: 'wide', numPartitions: 1, replicationFactor: 3 },
        { name: 'wider', numPartitions: 1, replicationFactor: 4 },
      ];
      await t.on(CONTROLLER).ask(Api.CreateTopics, { topics, timeoutMs }, 4);
      const growth = [{ name: t.name, count: 2, assignments: [{ brokerIds: [3, 1] }] }];
      await t.on(CONTROLLER).ask(Api.CreatePartitions, { topics: growth, timeoutMs });
      await t.recover('start', 3);
      await untilPartitions(t, 'are in sync', (all) => all.every(({ isrNodes }) => isrNodes.length === 2));
      await describePartitions(t);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a deletion does not wait for a broker that is down, which drops the old log when it is back',
    async (t) => {
      await createTopic(t, [[3, 2]]);
      await fill(t, 3, ['ab']);
      await stopBroker(t, 3);
      await t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs });
      await untilPartitions(t, 'are gone', (all) => all.length === 0);
      await showMetadata(t);
      await createTopic(t, [[2, 3]]);
      await produce(t, 2, batchOf('c'));
      await t.recover('start', 3);
      await untilLeader(t, 2, 2);
      await t.wait(1500);
      await fetchFrom(t, 3);
    },
    ALONE_IN_KRAFT,
  ),
  claim(
    'a reassignment waits for a fenced broker, and a second one takes its place',
    async (t) => {
      await createTopic(t, [[2]]);
      await fill(t, 2, ['ab']);
      await stopBroker(t, 3);
      for (const replicas of [[3], [1]]) {
        await reassign(t, replicas);
        await t.wait(4000);
        await describePartitions(t);
        await t.on(CONTROLLER).ask(Api.ListPartitionReassignments, { topics: null });
      }
      t.note('segments on 2', segmentsOf(t, 2).length);
    },
    ALONE_IN_KRAFT,
  ),
].map((each) => onlyIn('kraft', each));
