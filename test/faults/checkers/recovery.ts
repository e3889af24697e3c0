import assert from 'node:assert/strict';
import { partitionName } from '../../../src/model/names';
import type { ClusterState } from '../../../src/model/state';
import { Batch, sameBytes } from '../../../src/protocol';
import { commitsAhead } from '../profiles';
import type { Checker, Terms } from './checker';
import { isCompacted, isPlain } from './chronicle';

/** Once the faults end, every ISR fills, every group settles, and it reads what there is to read. */
export function everythingRecovers(terms: Terms): Checker {
  const { cluster, durable } = terms;
  return {
    atEnd(state) {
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
          const logs = replicas.map((id) => cluster.nodes.disks.get(id)!.logs.get(name)!);
          assert.ok(
            logs.every(({ endOffset }) => endOffset === logEndOffset) || !durable,
            `the replicas of ${name} end apart`,
          );
          // Each replica cleans and deletes by its own clock.
          if (isCompacted(logs[0]!)) return;
          const from = isPlain(logs[0]!) ? 0 : Math.max(...logs.map(({ startOffset }) => startOffset));
          const [first, ...others] = logs.map((log) => log.batchesFrom(from));
          const agree = others.every(
            (batches) =>
              batches.length === first!.length && batches.every((batch, at) => sameBytes(batch, first![at]!)),
          );
          assert.ok(agree || !durable, `the replicas of ${name} end up different`);
        });
      }
      const modern = Object.values(state.consumers).filter(({ client }) => client !== 'kafka-0.8');
      for (const group of new Set(modern.map((consumer) => consumer.group))) checkGroup(terms, state, group);
    },
  };
}

function checkGroup({ cluster, durable, chronicle, consumers: started }: Terms, state: ClusterState, id: string): void {
  const group = state.groups[id];
  assert.equal(group?.state, 'Stable', `${id} is not Stable`);
  const consumers = Object.entries(state.consumers).filter(([, consumer]) => consumer.group === id);
  const nodes = Object.values(group.members).map(({ node }) => node);
  assert.deepEqual(nodes.sort(), consumers.map(([name]) => name).sort(), `${id} has the wrong members`);
  for (const topic of new Set(consumers.flatMap(([, { topics }]) => topics))) {
    // In Kafka, a broker without a replica that missed a topic's deletion goes on listing it until it restarts.
    const isListed = [...cluster.nodes.brokers.values()].some(({ program }) => program?.metadata.topics.has(topic));
    if (isListed && !state.topics[topic]) continue;
    const { partitions = [] } = state.topics[topic] ?? {};
    const owned = consumers.flatMap(([, { assignment }]) => assignment[topic] ?? []);
    assert.deepEqual(
      owned.sort((a, b) => a - b),
      [...partitions.keys()],
      `${id} does not own each partition of ${topic} once`,
    );
    if (!durable) continue;
    partitions.forEach(({ highWatermark, logStartOffset }, index) => {
      const scroll = chronicle.at(topic, index)!;
      const committed = group.committed[topic]?.[index] ?? 0;
      // An application that commits after its records has no reason to commit past a marker, or past a reset.
      const last = scroll.visible.at(-1);
      const least =
        [...scroll.batches.values()].some(Batch.isControl) || logStartOffset > 0
          ? last
            ? Batch.lastOffset(last) + 1
            : 0
          : highWatermark;
      // After a failed commit of its own, an application commits again only when it has new records.
      const uncommitted = cluster.nodes.clients.positionsIn(topic, index).find(({ node }) => {
        const { group: its, config, forward } = started.find(({ name }) => name === node)!;
        const byHand = config?.['enable.auto.commit'] === false && forward?.transactionalId === undefined;
        return its === id && byHand && state.consumers[node]!.error !== null;
      });
      assert.ok(
        committed <= highWatermark && Math.max(committed, logStartOffset, uncommitted?.offset ?? 0) >= least,
        `${id} has not caught up on ${topic}-${index}`,
      );
    });
  }
  if (started.some((consumer) => consumer.group === id && commitsAhead(consumer))) return;
  for (const { topic, partition, cause } of durable
    ? state.ledger.entries.filter((entry) => entry.kind === 'skipped' && entry.group === id)
    : []) {
    const log = cluster.nodes.leadingLog(topic, partition);
    const byRetention =
      (!log || log.startOffset > 0) && cluster.sim.history.eventsFrom(cause ?? 0)[0]?.type === 'offsetReset';
    assert.ok(byRetention, `${id} skipped records`);
  }
}
