import assert from 'node:assert/strict';
import { groupBy } from '../../../src/engine/collections';
import { LIMITS } from '../../../src/model/limits';
import { isInternalTopic, partitionName } from '../../../src/model/names';
import type { ClusterState, LedgerEntry } from '../../../src/model/state';
import { Batch } from '../../../src/protocol';
import { OUTPUT } from '../cast';
import { acknowledgedBy, type Acknowledgement, type Checker, type Terms } from './checker';
import { isPlain, valuesIn } from './chronicle';
import { sameContent } from './logs';

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** The ledger's figures are those that the answers, the logs and the applications give, and each has a cause. */
export function ledgerAgrees(terms: Terms): Checker {
  const { nodes } = terms.cluster;
  const arrived: Acknowledgement[] = [];
  return {
    onAnswer(call) {
      const acknowledged = acknowledgedBy(call);
      const { onResponse } = call;
      if (acknowledged.length === 0) return;
      Object.assign(call, {
        onResponse(response: never) {
          arrived.push(...acknowledged);
          onResponse(response);
        },
      });
    },
    atEnd(state) {
      const { entries, acked } = state.ledger;
      for (const { kind, cause, topic } of entries)
        assert.ok(kind === 'acked' || cause !== null, `nothing explains what was ${kind} in ${topic}`);
      // An answer that has arrived may still be dropped by loseAck, or come after the send has timed out.
      const unheard = sum(arrived.map(({ batch }) => Batch.recordCount(batch))) - acked;
      const excuses = sum(
        [
          ...Object.values(state.producers),
          ...Object.values(state.consumers).flatMap(({ forward }) => forward ?? []),
        ].map(({ failed }) => failed),
      );
      const dropped = nodes.sim.history.events.some(({ type }) => type === 'ackLost');
      assert.ok(unheard >= 0 && (dropped || unheard <= excuses), 'the ledger miscounts what was acknowledged');

      // Only the latest entries are kept.
      const whole = entries.every(({ id }) => id <= LIMITS.ledgerEntries);
      const byPartition = groupBy(arrived, ({ topic, index }) => partitionName(topic, index));
      for (const [topic, { partitions }] of Object.entries(state.topics).filter(([name]) => !isInternalTopic(name))) {
        for (const index of partitions.keys()) {
          const log = nodes.leadingLog(topic, index)!;
          if (!whole || !isPlain(log)) continue;
          const entered = (kind: LedgerEntry['kind']): number =>
            sum(
              entries
                .filter((entry) => entry.kind === kind && entry.topic === topic && entry.partition === index)
                .map(({ count }) => count),
            );
          const gone = (byPartition.get(log.name) ?? []).filter(
            ({ offset, batch }) => !sameContent(log.read(offset, Infinity, 0, true)[0], batch),
          );
          const missed = sum(gone.map(({ batch }) => Batch.recordCount(batch))) - entered('lost');
          assert.ok(missed >= 0 && missed <= unheard, `the ledger miscounts what ${log.name} lost`);
          // A forwarder that reads a record again makes a new send of it.
          if (topic === OUTPUT) continue;
          const values = valuesIn(log.batchesFrom(0));
          assert.equal(
            entered('duplicated'),
            values.length - new Set(values).size,
            `the ledger miscounts the duplicates in ${log.name}`,
          );
        }
      }
      if (terms.durable && state.ledger.duplicated === 0) checkGroups(terms, state);
    },
  };
}

/** Without duplicates and losses, a value stands for its offset. */
function checkGroups({ chronicle, cluster }: Terms, { consumers, ledger }: ClusterState): void {
  for (const [group, members] of groupBy(Object.values(consumers), (consumer) => consumer.group)) {
    // The state lists only a consumer's latest values, which one that aborts in a loop soon exceeds.
    if (members.some(({ received, receivedCount }) => receivedCount > received.length)) continue;
    const all = members.flatMap(({ received }) => received);
    const received = new Set(all);
    const { reprocessed = 0, skipped = 0 } = ledger.groups[group] ?? {};
    if (!received.has(null))
      assert.equal(reprocessed, all.length - received.size, `the ledger miscounts what ${group} processed again`);
    let [atLeast, atMost] = [0, 0];
    for (const scroll of [...new Set(members.flatMap(({ topics }) => topics))].flatMap((topic) =>
      chronicle.ofTopic(topic),
    )) {
      const seen = valuesIn(scroll.visible).map((value) => received.has(value));
      const log = cluster.nodes.leadingLog(scroll.topic, scroll.index);
      atMost += seen.filter((each) => !each).length;
      if (log?.settings['cleanup.policy'].includes('delete'))
        atLeast += seen.slice(seen.indexOf(true), seen.lastIndexOf(true) + 1).filter((each) => !each).length;
    }
    assert.ok(skipped! >= atLeast && skipped! <= atMost, `the ledger miscounts what ${group} skipped`);
  }
}
