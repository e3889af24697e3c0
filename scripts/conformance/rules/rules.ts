// Kafka's pure rules: for each, seeded questions for Judge.java, and the lab's answers in the same words.
import { createHash } from 'node:crypto';
import { buf as crc32 } from 'crc-32';
import {
  ASSIGNORS,
  readSubscription,
  writeAssignment,
  writeSubscription,
  type Assignor,
} from '../../../src/engine/clients/assignors';
import { partitionForKey } from '../../../src/engine/clients/producer/key-hash';
import { murmur2 } from '../../../src/engine/clients/producer/murmur2';
import type { TopicPartition } from '../../../src/engine/clients/topic-partition';
import { placeReplicas } from '../../../src/engine/controller/placement';
import { Random } from '../../../src/engine/sim/random';
import { javaHashCode, offsetsPartitionFor } from '../../../src/model/group-hash';
import { fixturePath, type Mode } from '../modes';
import { chance, partitionsOf, randomGroup, shuffled, someTopics, type Rule } from './groups';
import { SERVER_RULES } from './server-assignors';

export const rulesFixture = (mode: Mode): string => fixturePath(mode, 'rules.json');
export const CASES_PER_RULE = 1000;

export interface RulesFixture {
  kafka: string;
  /** The questions are generated again for each replay; the digest shows that they are still the same. */
  rules: Record<string, { questionsDigest: string; answers: string[] }>;
}

export interface RuleCase {
  question: string;
  labAnswer: string;
}

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
const listed = (partitions: readonly TopicPartition[]): string =>
  partitions.map(({ topic, partition }) => `${topic}:${partition}`).join();

/** The hash of the second is the one integer without a negation. */
const NOTABLE_GROUP_IDS = ['', 'polygenelubricants', '消费者组', '😀'];
const GROUP_ID_CHARACTERS = [...'abcdefghijklmnopqrstuvwxyzABCXYZ0123456789-_. äßя组😀'];

const coordinator: Rule = (random, index) => {
  const made = Array.from({ length: random.int(1, 40) }, () => random.pick(GROUP_ID_CHARACTERS)).join('');
  const groupId = NOTABLE_GROUP_IDS[index] ?? made;
  const partitions = chance(random, 50) ? 50 : random.int(1, 200);
  const labAnswer = `${javaHashCode(groupId)} ${offsetsPartitionFor(groupId, partitions)}`;
  return { words: [hex(Buffer.from(groupId)), partitions], labAnswer };
};

const keyHash: Rule = (random) => {
  const key = Uint8Array.from({ length: random.int(0, 40) }, () => random.int(0, 255));
  const partitions = random.int(1, 200);
  return {
    words: [hex(key), partitions],
    labAnswer: `${murmur2(key)} ${partitionForKey(null, key, partitions)}`,
  };
};

const placement: Rule = (random) => {
  const brokerIds = shuffled(random, [1, 2, 3, 4, 5, 6, 7, 8, 9]).slice(0, random.int(1, 7));
  const partitions = random.int(1, 12);
  const replicationFactor = random.int(1, Math.min(4, brokerIds.length));
  const startIndex = random.int(0, brokerIds.length - 1);
  const firstPartition = chance(random, 30) ? random.int(1, 20) : 0;
  const shift = firstPartition > 0 ? startIndex : random.int(0, brokerIds.length - 1);
  return {
    words: [brokerIds.join(), partitions, replicationFactor, startIndex, shift, firstPartition],
    labAnswer: placeReplicas({ brokerIds, partitions, replicationFactor, startIndex, shift, firstPartition }).join(' '),
  };
};

const memberBytes: Rule = (random) => {
  const assignor = random.pick(Object.values(ASSIGNORS)) as Assignor;
  const topics = someTopics(random);
  const generation = random.int(-1, 9);
  const all = shuffled(random, partitionsOf(topics.map((topic) => [topic, 5])));
  const owned = generation < 0 ? [] : all.slice(0, random.int(0, all.length));
  const userData = assignor.userData(generation < 0 ? undefined : { partitions: owned, generation });
  return {
    words: [assignor.name, topics.join(), listed(owned), generation],
    labAnswer: `${crc32(writeSubscription({ topics, userData, owned, generation }))} ${crc32(writeAssignment(owned))}`,
  };
};

/** Both sides read the members from the bytes of a JoinGroup response. */
const assignment =
  (assignor: Assignor): Rule =>
  (random) => {
    const { counts, members } = randomGroup(random, assignor);
    const joined = members.map((member) => ({
      memberId: member.memberId,
      groupInstanceId: member.instanceId,
      metadata: writeSubscription(member),
    }));
    const shares = assignor.assign(counts, joined.map(readSubscription));
    const owners = new Map([...counts].map(([topic, count]) => [topic, Array<string>(count).fill('')]));
    members.forEach(({ memberId }, index) => {
      for (const { topic, partition } of shares.get(memberId) ?? [])
        (owners.get(topic) ?? [])[partition] += index.toString(36);
    });
    return {
      words: [
        [...counts].map(([topic, count]) => `${topic}:${count}`).join(),
        ...joined.flatMap(({ memberId, groupInstanceId, metadata }) => [
          memberId,
          groupInstanceId ?? '',
          hex(metadata),
        ]),
      ],
      labAnswer: [...owners.values()].map((ofTopic) => ofTopic.map((owner) => owner || '-').join('')).join(' '),
    };
  };

const RULES: Record<string, Rule> = {
  coordinator,
  murmur2: keyHash,
  placement,
  bytes: memberBytes,
  ...Object.fromEntries(Object.values(ASSIGNORS).map((assignor) => [assignor.name, assignment(assignor)])),
};

export const RULE_NAMES: Record<Mode, string[]> = { zookeeper: Object.keys(RULES), kraft: Object.keys(SERVER_RULES) };

export function casesOf(name: string, count = CASES_PER_RULE): RuleCase[] {
  const random = new Random(1, name);
  return Array.from({ length: count }, (_, index) => {
    const { words, labAnswer } = ((RULES[name] ?? SERVER_RULES[name]) as Rule)(random, index);
    return { question: [name, ...words].join(' '), labAnswer };
  });
}

export const questionsOf = (cases: readonly RuleCase[]): string =>
  cases.map(({ question }) => `${question}\n`).join('');

export const digestOf = (cases: readonly RuleCase[]): string =>
  createHash('sha256').update(questionsOf(cases)).digest('hex');
