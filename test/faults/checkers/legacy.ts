import assert from 'node:assert/strict';
import type { LabEvent } from '../../../src/model/events';
import type { Checker } from './checker';

/**
 * The 0.8 consumers that wait for the next change of their group, or for an operator: those that ran out of attempts,
 * and those that found no broker and began to watch for one only after it had come.
 */
export function idleLegacyConsumers(events: readonly LabEvent[], initialBrokers: number): Set<string> {
  const idle = new Set<string>();
  let brokers = initialBrokers;
  for (const event of events) {
    if (event.type === 'brokerRegistered') brokers++;
    if (event.type === 'ephemeralDeleted' && event.path.startsWith('/brokers/ids/')) brokers--;
    if (event.type === 'rebalanceFailed' || (event.type === 'rebalanceAttempted' && brokers === 0))
      idle.add(event.node);
    else if (event.type === 'rebalanceAttempted') idle.delete(event.node);
  }
  return idle;
}

/** A 0.8 group settles: each member is registered, each partition has one owner znode, and that names who reads it. */
export function zooKeeperGroupsSettle(): Checker {
  return {
    atEnd({ consumers, groups, znodes, znodeStats, topics }) {
      const legacy = Object.entries(consumers).filter(([, { client }]) => client === 'kafka-0.8');
      for (const group of new Set(legacy.map(([, consumer]) => consumer.group))) {
        const members = legacy.filter(([, consumer]) => consumer.group === group);
        const ownersUnder = (folder: string): [string, string | null][] =>
          Object.entries(znodeStats).flatMap(([path, { ephemeralOwner }]) =>
            path.startsWith(`/consumers/${group}/${folder}/`) && ephemeralOwner !== null
              ? [[path, ephemeralOwner]]
              : [],
          );
        assert.equal(groups[group], undefined, `a broker knows of ${group}`);
        const registered = ownersUnder('ids').map(([, node]) => node);
        assert.deepEqual(registered.sort(), members.map(([name]) => name).sort(), `${group} has the wrong ids`);
        const owners = new Map(ownersUnder('owners'));
        for (const topic of new Set(members.flatMap(([, member]) => member.topics))) {
          for (const index of topics[topic]?.partitions.keys() ?? []) {
            const path = `/consumers/${group}/owners/${topic}/${index}`;
            const readers = members
              .filter(([, { assignment }]) => assignment[topic]?.includes(index))
              .map(([name]) => name);
            assert.deepEqual(readers, [owners.get(path)], `${path} does not name the one reader`);
            assert.ok((znodes[path] as string).startsWith(`${group}_${readers[0]}-`), `${path} holds another's id`);
          }
        }
      }
    },
  };
}
