// The KRaft controllers: how they describe themselves, their elections, and a cluster that has lost their majority.
import { Api } from '../../../../src/protocol';
import { ALONE_IN_KRAFT, claim, onlyIn, type Case } from '../case';
import type { Driver } from '../driver';
import { stablePair } from '../requests/groups';
import { quorumRequest, showBrokers, showQuorum, untilActive } from '../requests/quorum';
import { batchOf, fetchFrom, produce } from '../requests/records';
import { CONTROLLER, assigned, createTopic, describePartitions, showMetadata, untilLeader } from '../requests/topics';

const THREE = { ...ALONE_IN_KRAFT, controllers: 3 };

async function showThatChangesWork(t: Driver): Promise<void> {
  await createTopic(t, [[3, 1]], {}, `${t.name}-later`);
  await describePartitions(t, CONTROLLER, `${t.name}-later`);
  await describePartitions(t);
  await showBrokers(t);
}

const succession = (title: string, fault: 'crash' | 'stop' | 'pause'): Case =>
  claim(
    title,
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      const before = await untilActive(t);
      await t.target.controllerFault(fault, before.active);
      await produce(t, 2, batchOf('a'));
      const after = await untilActive(t, before.active);
      t.note('the epoch has risen', after.epoch > before.epoch);
      await t.target.controllerFault(fault === 'pause' ? 'resume' : 'start', before.active);
      await t.wait(15_000);
      t.note('its successor stays active', (await untilActive(t)).active === after.active);
      await showThatChangesWork(t);
    },
    THREE,
  );

/** Leaves only the active controller, and waits until it has resigned. Returns one of the others. */
async function loseTheMajority(t: Driver): Promise<number> {
  const { standbys } = await untilActive(t);
  for (const standby of standbys) await t.target.controllerFault('crash', standby);
  await t.wait(6000);
  return standbys[0];
}

export const quorum: Case[] = [
  ...[0, 1, 2].map((version) =>
    claim(`DescribeQuorum at version ${version} has the controllers as voters and the brokers as observers`, (t) =>
      showQuorum(t, version),
    ),
  ),
  claim('DescribeQuorum knows only the metadata log: UNKNOWN_TOPIC_OR_PARTITION', async (t) => {
    for (const request of [quorumRequest(t.name), quorumRequest(undefined, 1)]) {
      await t.on(2).ask(Api.DescribeQuorum, request);
    }
  }),
  claim('every broker forwards changes to the controller', async (t) => {
    const timeoutMs = 60_000;
    await t.on(2).ask(Api.CreateTopics, { topics: [assigned(t.name, [[1]])], timeoutMs }, 4);
    await t.on(3).ask(Api.CreatePartitions, { topics: [{ name: t.name, count: 2, assignments: null }], timeoutMs });
    await t.on(2).ask(Api.ListPartitionReassignments, { topics: [{ name: t.name, partitionIndexes: [0] }] });
    await t.on(3).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs });
  }),
  succession('when the active controller crashes, another takes over, and no partition changes', 'crash'),
  succession('when the active controller stops, another takes over, and no partition changes', 'stop'),
  succession('an active controller that pauses is replaced, and comes back as a standby', 'pause'),
  claim(
    'the loss of one standby changes nothing',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      const before = await untilActive(t);
      await t.target.controllerFault('crash', before.standbys[0]);
      await t.wait(6000);
      await showThatChangesWork(t);
      t.note('the same epoch', (await untilActive(t)).epoch === before.epoch);
    },
    THREE,
  ),
  claim(
    'without a majority, records and groups go on, no broker is fenced, and a new topic waits for the quorum',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      const standby = await loseTheMajority(t);
      const creation = t.connect(1).send(Api.CreateTopics, { topics: [assigned('new', [[1]])], timeoutMs: 90_000 }, 4);
      await creation.observe(6000);
      await produce(t, 2, batchOf('a'));
      await fetchFrom(t, 2);
      await (await stablePair(t)).a.commit(1);
      await showMetadata(t);
      await t.target.controllerFault('start', standby);
      await creation.answer();
      await showThatChangesWork(t);
    },
    THREE,
  ),
  claim(
    'without a majority, a change gets REQUEST_TIMED_OUT after a minute, whatever its own timeout',
    async (t) => {
      await loseTheMajority(t);
      const took = t.stopwatch();
      const described = t.connect(2).send(Api.DescribeQuorum, quorumRequest());
      await t.on(1).ask(Api.CreateTopics, { topics: [assigned(t.name, [[1]])], timeoutMs: 1000 });
      took(60_000, 66_000);
      await described.answer();
    },
    THREE,
  ),
  claim(
    'without a majority, a crashed leader is not replaced until the quorum is back',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      const standby = await loseTheMajority(t);
      await t.fault('crash', 2);
      await t.wait(15_000);
      await describePartitions(t);
      await produce(t, 3, batchOf('a'));
      await t.target.controllerFault('start', standby);
      await untilLeader(t, 3, 2);
      await describePartitions(t);
      await showBrokers(t);
    },
    THREE,
  ),
  claim(
    'a controller that restarts finds the topics and the brokers in its log',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      const before = await untilActive(t);
      await t.target.controllerFault('crash', before.active);
      await t.target.controllerFault('start', before.active);
      t.note('the epoch has risen', (await untilActive(t)).epoch > before.epoch);
      await t.on(1).ask(Api.CreateTopics, { topics: [assigned(t.name, [[1]])], timeoutMs: 60_000 });
      await showThatChangesWork(t);
    },
    { alone: true },
  ),
].map((each) => onlyIn('kraft', each));
