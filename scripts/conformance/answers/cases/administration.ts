// Reassignment, preferred election and deletion, by request and by their znodes under /admin.
import {
  PREFERRED_REPLICA_ELECTION,
  REASSIGN_PARTITIONS,
  configPath,
  deleteMarkerPath,
  topicPath,
} from '../../../../src/engine/zookeeper/paths';
import { Api } from '../../../../src/protocol';
import { ALONE, claim, onlyIn, type Case } from '../case';
import { onPurpose } from '../deliberate';
import type { Driver } from '../driver';
import { fill } from '../requests/records';
import { createZnode, segmentsOf, showAssignment, showState, showZnode, untilDone } from '../requests/storage';
import {
  CONTROLLER,
  createTopic,
  reassign,
  showMetadata,
  stopBroker,
  untilLeader,
  untilPartitions,
} from '../requests/topics';
import { BUSY } from '../requests/transactions';

const timeoutMs = 60_000;

const askToMove = (t: Driver, replicas: number[], partition = 0): Promise<void> =>
  createZnode(t, REASSIGN_PARTITIONS, { version: 1, partitions: [{ topic: t.name, partition, replicas }] });

async function showAll(t: Driver, controller = CONTROLLER): Promise<void> {
  // Each phase is several writes.
  await t.wait(3000);
  if (!t.kraft) await showAssignment(t);
  await showState(t);
  await showMetadata(t, controller);
  await t.on(controller).ask(Api.ListPartitionReassignments, { topics: [{ name: t.name, partitionIndexes: [0] }] });
  t.note(
    'logs',
    [...t.responsive].sort().filter((brokerId) => segmentsOf(t, brokerId).length > 0),
  );
}

const untilOn = (t: Driver, replicas: number[]): Promise<void> =>
  untilPartitions(t, `are on ${replicas}`, ([first]) => first?.replicaNodes.join() === replicas.join());

const WAYS = {
  request: {
    move: (t: Driver, replicas: number[]) => reassign(t, replicas),
    elect: (t: Driver) =>
      t.on(CONTROLLER).ask(Api.ElectLeaders, { topicPartitions: [{ topic: t.name, partitions: [0] }], timeoutMs }),
    remove: (t: Driver) => t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs }),
  },
  znode: {
    move: (t: Driver, replicas: number[]) => askToMove(t, replicas).then(() => untilDone(t, REASSIGN_PARTITIONS)),
    async elect(t: Driver) {
      await createZnode(t, PREFERRED_REPLICA_ELECTION, { version: 1, partitions: [{ topic: t.name, partition: 0 }] });
      await untilDone(t, PREFERRED_REPLICA_ELECTION);
    },
    remove: (t: Driver) => createZnode(t, deleteMarkerPath(t.name)),
  },
};

const MOVES: [what: string, from: number[], to: number[]][] = [
  ['adds a replica', [1], [1, 2]],
  ['drops a follower', [1, 2, 3], [1, 3]],
  ['drops the leader', [1, 2, 3], [3, 2]],
  ['replaces a follower', [1, 2], [1, 3]],
  ['replaces every replica', [1, 2], [3]],
  ['changes nothing', [1, 2], [1, 2]],
];

const onTopic = (title: string, replicas: number[], run: (t: Driver) => Promise<void>): Case =>
  claim(
    title,
    async (t) => {
      await createTopic(t, [replicas]);
      await fill(t, replicas[0] as number, ['ab']);
      await run(t);
      await showAll(t);
    },
    BUSY,
  );

/** The only replica is to move from broker 2 to broker 3, which is down. */
async function startStalledMove(t: Driver): Promise<void> {
  await createTopic(t, [[2]]);
  await stopBroker(t, 3);
  await askToMove(t, [3]);
  await showAll(t);
}

export const administration: Case[] = [
  ...Object.entries(WAYS).flatMap(([way, { move, elect, remove }]) =>
    [
      ...MOVES.map(([what, from, to]) =>
        onTopic(`a reassignment by ${way} that ${what}`, from, async (t) => {
          await move(t, to);
          await untilOn(t, to);
        }),
      ),
      onTopic(`a preferred election by ${way} follows the new order of the replicas`, [1, 2], async (t) => {
        await reassign(t, [2, 1]);
        await untilOn(t, [2, 1]);
        await elect(t);
        await untilLeader(t, 2, 2);
      }),
      onlyIn(
        'zookeeper',
        onTopic(`a deletion by ${way} removes the logs, the znodes and its own marker`, [2, 3], async (t) => {
          await remove(t);
          await untilDone(t, topicPath(t.name));
          await untilDone(t, deleteMarkerPath(t.name));
          await showZnode(t, configPath(`topics/${t.name}`));
        }),
      ),
    ].map((each) => (way === 'znode' ? onlyIn('zookeeper', each) : each)),
  ),
  onlyIn(
    'zookeeper',
    onTopic(
      'a znode may name a broker that does not exist, and waits until a request cancels it',
      [1, 2],
      async (t) => {
        await askToMove(t, [9, 2]);
        await showAll(t);
        await showZnode(t, REASSIGN_PARTITIONS);
        await reassign(t, null);
        await untilDone(t, REASSIGN_PARTITIONS);
      },
    ),
  ),
  onlyIn(
    'zookeeper',
    onTopic('a request takes the place of a reassignment that is under way', [1, 2], async (t) => {
      await askToMove(t, [9, 2]);
      await showAll(t);
      await reassign(t, [3, 2]);
      await untilDone(t, REASSIGN_PARTITIONS);
      await untilOn(t, [3, 2]);
    }),
  ),
  onlyIn(
    'zookeeper',
    onTopic('znodes that ask for nothing possible are deleted', [1, 2], async (t) => {
      await askToMove(t, [3], 7);
      await untilDone(t, REASSIGN_PARTITIONS);
      await WAYS.znode.elect(t);
      await createZnode(t, deleteMarkerPath(`${t.name}-unknown`));
      await untilDone(t, deleteMarkerPath(`${t.name}-unknown`));
    }),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'a new controller goes on with a reassignment, under one more leader epoch',
      async (t) => {
        await startStalledMove(t);
        await stopBroker(t, 1);
        await showAll(t, 2);
        await t.recover('start', 3);
        await untilDone(t, REASSIGN_PARTITIONS);
        await showAll(t, 2);
      },
      ALONE,
    ),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'a deletion does not wait for a reassignment, but for every broker that it names',
      async (t) => {
        await startStalledMove(t);
        await WAYS.znode.remove(t);
        await showAll(t);
        await reassign(t, null);
        await showZnode(t, deleteMarkerPath(t.name));
      },
      ALONE,
    ),
  ),
  onPurpose(
    'noLeftovers',
    REASSIGN_PARTITIONS,
    onlyIn(
      'zookeeper',
      claim(
        'a topic that is deleted during a reassignment leaves the request in its znode',
        async (t) => {
          await startStalledMove(t);
          await WAYS.znode.remove(t);
          await t.recover('start', 3);
          await untilDone(t, deleteMarkerPath(t.name));
          await t.wait(3000);
          await showZnode(t, REASSIGN_PARTITIONS);
        },
        ALONE,
      ),
    ),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'with delete.topic.enable off, a request gets TOPIC_DELETION_DISABLED and a marker is only removed',
      async (t) => {
        await createTopic(t);
        await WAYS.request.remove(t);
        await WAYS.znode.remove(t);
        await untilDone(t, deleteMarkerPath(t.name));
        await showAll(t);
      },
      { brokers: 1, config: { 'delete.topic.enable': false } },
    ),
  ),
];
