import assert from 'node:assert/strict';
import { partitionName } from '../../../src/model/names';
import type { ClusterState } from '../../../src/model/state';
import { sameBytes } from '../../../src/protocol';
import type { Checker, Terms } from './checker';

/** Once the faults end, every ISR fills, every group settles, and it reads what there is to read. */
export function everythingRecovers({ cluster, durable }: Terms): Checker {
  return {
    atEnd() {
      const state = cluster.state();
      assert.notEqual(state.controller, null, 'no controller');
      for (const [name, { status, kind }] of Object.entries(state.nodes)) {
        if (kind !== 'producer') assert.equal(status, 'running', `${name} is not running`);
      }
      for (const [topic, { partitions }] of Object.entries(state.topics)) {
        partitions.forEach(({ leader, isr, replicas, highWatermark, logEndOffset }, index) => {
          const name = partitionName(topic, index);
          assert.ok(leader >= 0, `${name} has no leader`);
          assert.deepEqual(isr.toSorted(), replicas.toSorted(), `the ISR of ${name} is not full`);
          // Commits never stop, so the offsets topic may be in the middle of one.
          if (topic.startsWith('__')) return;
          assert.equal(highWatermark, logEndOffset, `the high watermark of ${name} is stuck`);
          const [first, ...others] = replicas.map((id) => cluster.nodes.disks.get(id)!.logs.get(name)!.batchesFrom(0));
          const agree = others.every(
            (batches) =>
              batches.length === first!.length && batches.every((batch, at) => sameBytes(batch, first![at]!)),
          );
          assert.ok(agree || !durable, `the replicas of ${name} end up different`);
        });
      }
      for (const group of new Set(Object.values(state.consumers).map((consumer) => consumer.group)))
        checkGroup(state, group, durable);
    },
  };
}

function checkGroup(state: ClusterState, id: string, durable: boolean): void {
  const group = state.groups[id];
  assert.equal(group?.state, 'Stable', `${id} is not Stable`);
  const consumers = Object.entries(state.consumers).filter(([, consumer]) => consumer.group === id);
  const nodes = Object.values(group.members).map(({ node }) => node);
  assert.deepEqual(nodes.sort(), consumers.map(([name]) => name).sort(), `${id} has the wrong members`);
  for (const topic of new Set(consumers.flatMap(([, { topics }]) => topics))) {
    const { partitions } = state.topics[topic]!;
    const owned = consumers.flatMap(([, { assignment }]) => assignment[topic] ?? []);
    assert.deepEqual(
      owned.sort((a, b) => a - b),
      [...partitions.keys()],
      `${id} does not own each partition of ${topic} once`,
    );
    if (!durable) continue;
    partitions.forEach(({ highWatermark }, index) => {
      assert.equal(group.committed[topic]?.[index] ?? 0, highWatermark, `${id} has not caught up on ${topic}-${index}`);
    });
  }
  if (durable) assert.equal(state.ledger.groups[id]?.skipped, 0, `${id} skipped records`);
}
