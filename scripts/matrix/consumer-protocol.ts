// Real consumers with `group.protocol=consumer`.
import assert from 'node:assert/strict';
import type { ClusterState } from '../../src/api';
import { GROUP, TOPIC, asRecord, numbered, type Trial } from './trial';

const membersOf = ({ groups }: ClusterState): object[] =>
  Object.values(groups[GROUP]?.members ?? {})
    .map(({ memberId, epoch, protocol, assignment }) => ({ memberId, epoch, protocol, assignment }))
    .sort((a, b) => a.memberId.localeCompare(b.memberId));

/** Two members keep their epochs and partitions through a crash of the coordinator, then reconcile with the new one. */
export async function consumerProtocol(trial: Trial): Promise<void> {
  const { cluster } = trial;
  const pair = [1, 2].map(() => trial.start('reconcile', [GROUP, 'default']));
  const [before, after] = [numbered('before'), numbered('after')];
  const shared = await trial.untilShared(2);
  assert.equal(shared.groups[GROUP]?.protocol, 'consumer');
  for (const { node, protocol, assignment, target } of Object.values(shared.groups[GROUP].members)) {
    assert.deepEqual([shared.nodes[node]?.kind, protocol, assignment], ['realClient', 'consumer', target]);
  }
  await trial.produce(before);
  await trial.untilCommitted();

  await trial.crash({ coordinatorOf: GROUP });
  await trial.until(
    'the group has a new coordinator',
    ({ groups, brokers }) => brokers[groups[GROUP]?.coordinator ?? -1]?.up,
  );
  await trial.produce(after);
  assert.deepEqual(membersOf(await trial.untilCommitted()), membersOf(shared));

  const config = { 'group.protocol': 'consumer' };
  await cluster.apply({ startConsumer: { name: 'simulated', group: GROUP, topics: [TOPIC], config } });
  await trial.untilShared(3);
  await Promise.all(pair.map((consumer) => consumer.finish()));
  const { groups } = await trial.untilShared(1);
  assert.deepEqual(
    groups[GROUP]?.rebalances.slice(-2).map(({ cause }) => cause),
    ['member-left', 'member-left'],
  );
  assert.deepEqual(pair.flatMap(({ records }) => records).sort(), [...before, ...after].map(asRecord).sort());
}
