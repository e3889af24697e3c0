// Moving replicas to other brokers.
import { Api } from '../../../../src/protocol';
import { claim, inKraft, type Case } from '../case';
import type { Driver } from '../driver';
import { fetchFrom, fill } from '../requests/records';
import { CONTROLLER, createTopic, reassign, showMetadata, untilPartitions } from '../requests/topics';

async function showWhenOn(t: Driver, replicas: number[]): Promise<void> {
  await untilPartitions(t, 'have moved', ([first]) => first?.replicaNodes.join() === replicas.join());
  await t.wait(2000);
  await showMetadata(t);
  await t.on(CONTROLLER).ask(Api.ListPartitionReassignments, { topics: [{ name: t.name, partitionIndexes: [0] }] });
}

export const reassignment: Case[] = [
  claim('a partition moves with its records, and the old leader hands over', async (t) => {
    await createTopic(t, [[1, 2]]);
    await fill(t, 1, ['ab']);
    await reassign(t, [3, 2]);
    await showWhenOn(t, [3, 2]);
    await fetchFrom(t, 3);
    await fetchFrom(t, 1);
  }),
  claim('a new order of the same replicas keeps the leader', async (t) => {
    await createTopic(t, [[1, 2]]);
    await reassign(t, [2, 1]);
    await showWhenOn(t, [2, 1]);
  }),
  inKraft(
    'a bad reassignment gets INVALID_REPLICA_ASSIGNMENT or NO_REASSIGNMENT_IN_PROGRESS',
    claim(
      'a bad reassignment gets INVALID_REPLICA_ASSIGNMENT, NO_REASSIGNMENT_IN_PROGRESS or NOT_CONTROLLER',
      async (t) => {
        await createTopic(t, [[1, 2]]);
        for (const replicas of [[], [1, 1], [-1], [9], null]) await reassign(t, replicas);
        await reassign(t, [3], 5);
        await reassign(t, [3], 0, 2);
      },
    ),
  ),
  inKraft(
    'a reassignment to a silent broker waits, lets the topic grow, and can be cancelled',
    claim(
      'a reassignment to a silent broker waits, blocks growth with REASSIGNMENT_IN_PROGRESS, and can be cancelled',
      async (t) => {
        await createTopic(t, [[1, 2]]);
        await t.fault('pause', 3);
        await reassign(t, [3, 2]);
        await showWhenOn(t, [3, 2, 1]);
        const topics = [{ name: t.name, count: 2, assignments: t.kraft ? [{ brokerIds: [1, 2, 3] }] : null }];
        await t.on(CONTROLLER).ask(Api.CreatePartitions, { topics, timeoutMs: 60_000 });
        await reassign(t, null);
        await showWhenOn(t, [2, 1]);
      },
      { alone: true, config: { 'zookeeper.session.timeout.ms': 60_000 } },
    ),
  ),
];
