// Questions for ServerJudge.java: groups for the assignors that run in the coordinator of Kafka 4.
import { ASSIGNORS } from '../../../src/engine/clients/assignors';
import { SERVER_ASSIGNORS, type ServerAssignorName } from '../../../src/engine/group/consumer/assignors';
import { partitionsOf } from '../../../src/engine/group/consumer/assignors/spec';
import { partitionKey } from '../../../src/engine/group/consumer/partitions';
import { chance, randomGroup, type Rule } from './groups';

const serverAssignment =
  (name: ServerAssignorName, subscriptions?: 'equal' | 'unequal'): Rule =>
  (random) => {
    const { counts, members: drawn } = randomGroup(random, ASSIGNORS['cooperative-sticky']);
    const names = [...counts.keys()];
    const topics = [...counts.values()].map((size, index) => ({ id: String(index), size }));
    const isHomogeneous = subscriptions ? subscriptions === 'equal' : chance(random, 50);
    // Unlike what classic members claim, targets never overlap.
    const taken = new Set<string>();
    const members = drawn.map(({ memberId, instanceId, topics: subscribed, owned }) => {
      const places = owned.map(({ topic, partition }): [string, number] => [String(names.indexOf(topic)), partition]);
      const kept = places.filter((place) => !taken.has(place.join()) && taken.add(place.join()));
      const wanted = topics.filter((_, index) => isHomogeneous || subscribed.includes(names[index] ?? ''));
      const target = new Set(kept.map((place) => partitionKey(...place)));
      return { id: memberId, instanceId, topicIds: new Set(wanted.map(({ id }) => id)), target, kept };
    });
    const shares = SERVER_ASSIGNORS[name]({ members, topics, isHomogeneous });
    const owners = topics.map((topic) =>
      partitionsOf(topic).map(
        (key) => shares.flatMap((share, index) => (share.includes(key) ? index.toString(36) : [])).join('') || '-',
      ),
    );
    return {
      words: [
        isHomogeneous ? 'HOMOGENEOUS' : 'HETEROGENEOUS',
        topics.map(({ size }) => size).join(),
        ...members.flatMap(({ id, instanceId, topicIds, kept }) => [
          id,
          instanceId ?? '',
          [...topicIds].join(),
          kept.map((place) => place.join(':')).join(),
        ]),
      ],
      labAnswer: owners.map((ofTopic) => ofTopic.join('')).join(' '),
    };
  };

export const SERVER_RULES: Record<string, Rule> = {
  'uniform-equal': serverAssignment('uniform', 'equal'),
  'uniform-unequal': serverAssignment('uniform', 'unequal'),
  'server-range': serverAssignment('range'),
};
