// Compares what `inspect` reads with what Kafka's own tools print.
import assert from 'node:assert/strict';
import type { ObservedState } from '../../src/model/observed';
import { tableRows } from './tools';

export function assertPartitionsAgree({ topics }: ObservedState, described: string): number {
  const pattern = /Topic: (\S+)\tPartition: (\d+)\tLeader: (\S+)\tReplicas: (\S*)\tIsr: (\S*)/g;
  const theirs = [...described.matchAll(pattern)].map((match) => match.slice(1).join(' '));
  const ours = Object.entries(topics).flatMap(([topic, { partitions }]) =>
    partitions.map(({ leader, replicas, isr }, index) =>
      [topic, index, leader < 0 ? 'none' : leader, replicas, isr].join(' '),
    ),
  );
  assert.deepEqual(ours.sort(), theirs.sort());
  return ours.length;
}

export function assertOffsetsAgree({ groups, topics }: ObservedState, described: string): number {
  const columns = ['GROUP', 'TOPIC', 'PARTITION', 'CURRENT-OFFSET', 'LOG-END-OFFSET', 'LAG', 'CONSUMER-ID'];
  const theirs = tableRows(described)
    .filter((row) => row['CURRENT-OFFSET'] !== '-')
    .map((row) => columns.map((name) => row[name]).join(' '));
  const ours = Object.entries(groups).flatMap(([group, { committed, lag, members }]) =>
    Object.entries(committed ?? {}).flatMap(([topic, offsets]) =>
      Object.entries(offsets).map(([key, offset]) => {
        const index = Number(key);
        const owner = Object.values(members).find(({ assignment }) => assignment?.[topic]?.includes(index));
        const end = topics[topic]?.partitions[index]?.highWatermark;
        return [group, topic, index, offset, end, lag?.[topic]?.[index], owner?.memberId ?? '-'].join(' ');
      }),
    ),
  );
  assert.deepEqual(ours.sort(), theirs.sort());
  return ours.length;
}

export function assertGroupsAgree({ groups, brokers }: ObservedState, described: string): number {
  const columns = ['GROUP', 'COORDINATOR (ID)', 'STATE', '#MEMBERS'];
  const theirs = tableRows(described).map((row) =>
    columns
      .map((name) => row[name])
      .join(' ')
      .replace(/\s+/g, ' '),
  );
  const ours = Object.entries(groups).map(
    ([group, { coordinator, state, members }]) =>
      `${group} ${brokers[coordinator ?? -1]?.address} (${coordinator}) ${state} ${Object.keys(members).length}`,
  );
  assert.deepEqual(ours.sort(), theirs.sort());
  return ours.length;
}
