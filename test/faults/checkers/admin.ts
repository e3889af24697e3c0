import assert from 'node:assert/strict';
import { getOrCreate } from '../../../src/engine/collections';
import { partitionName } from '../../../src/model/names';
import type { Checker, Terms } from './checker';

/** Each reassignment that the controller took up ends at its target, and each deletion ends with the topic gone. */
export function adminWorkFinishes({ cluster: { sim, nodes } }: Terms): Checker {
  return {
    atEnd({ topics, znodes }) {
      const left = Object.keys(znodes).filter((path) => path.startsWith('/admin/') && path !== '/admin/delete_topics');
      assert.deepEqual(left, [], `${left.join()} is never done`);
      const targets = new Map<string, string[]>();
      const requests = new Map<string, string[]>();
      const moved = new Set<string>();
      const doomed = new Set<string>();
      for (const event of sim.history.events) {
        if (event.type === 'topicDeletion' || event.type === 'topicDeleted') doomed.add(event.topic);
        // A controller may write a later request to ZooKeeper, and be gone before it can report having taken it up.
        const asked = event.type === 'action' && 'reassign' in event.action ? event.action.reassign : undefined;
        if (asked) {
          const name = partitionName(asked.topic, asked.partition);
          getOrCreate(requests, name, () => []).push(asked.replicas.join());
          targets.get(name)?.push(asked.replicas.join());
        }
        if (event.type !== 'reassignment') continue;
        moved.add(event.topic);
        const target = event.replicas.filter((id) => !event.removing.includes(id));
        if (event.phase !== 'started') continue;
        const name = partitionName(event.topic, event.partition);
        const all = requests.get(name) ?? [];
        targets.set(name, [target.join(), ...all.slice(all.lastIndexOf(target.join()) + 1)]);
      }
      for (const [topic, { partitions }] of Object.entries(topics)) {
        assert.ok(!doomed.has(topic), `${topic} is never deleted`);
        partitions.forEach(({ replicas, addingReplicas, removingReplicas }, index) => {
          const name = partitionName(topic, index);
          // In Kafka 4, a move that drops what the one before it was adding, and adds nothing, waits to be cancelled.
          if (nodes.quorum && addingReplicas.some((id) => removingReplicas.includes(id))) return;
          assert.deepEqual([...addingReplicas, ...removingReplicas], [], `the move of ${name} never ends`);
          assert.ok(targets.get(name)?.includes(replicas.join()) ?? true, `${name} has not ended up where it was sent`);
        });
      }
      // A broker that was down when a replica moved away keeps its log, as in Kafka with ZooKeeper.
      for (const topic of [...doomed].filter((each) => nodes.quorum ?? !moved.has(each))) {
        const names = [...nodes.disks.values()].flatMap(({ logs }) => [...logs.keys()]);
        assert.ok(!names.some((name) => name.startsWith(`${topic}-`)), `a log of ${topic} outlives its deletion`);
      }
    },
  };
}
