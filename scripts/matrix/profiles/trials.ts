// What a client is put through. Each finding is coarse enough to come out the same on a busy machine.
import { exchangesOf } from '../../../src/engine/view/exchanges';
import { recordsOf } from '../../../src/engine/view/records';
import type { Json } from '../../../src/model/state';
import { PEER, TOPIC, type Stage } from './stage';

export type Findings = Record<string, Json>;

const PARTITIONS = 7;

const seconds = (ms: number): number => Math.round(ms / 1000);
const gaps = (timesMs: readonly number[]): number[] => timesMs.slice(1).map((ms, index) => ms - (timesMs[index] ?? 0));
const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

const createTopic = (stage: Stage, partitions: number, name = TOPIC): Promise<void> =>
  stage.apply({ createTopic: { name, partitions, replicas: 3 } });

const send = (stage: Stage, ...values: string[]): Promise<void> =>
  stage.apply({ produce: { topic: TOPIC, partition: 0, values } });

const isStable = ({ group }: Stage, members: number): boolean =>
  group?.state === 'Stable' && Object.keys(group.members).length === members;

const untilStable = (stage: Stage, members: number): Promise<void> =>
  stage.until(`the group was stable with ${members}`, () => isStable(stage, members));

const committed = (stage: Stage): number => stage.group?.committed[TOPIC]?.[0] ?? 0;

/** It is then reading, and has committed one record. */
async function settle(stage: Stage, slowValue: string): Promise<void> {
  await createTopic(stage, 1);
  await send(stage, 'first');
  await stage.consume([slowValue]);
  await stage.until('it committed its first record', () => committed(stage) === 1);
}

async function producing(stage: Stage): Promise<Findings> {
  await createTopic(stage, PARTITIONS);
  const keys = Array.from({ length: 12 }, (_, index) => `key-${index}`);
  await stage.produce(
    keys.map((key) => `${key}:keyed`),
    Array<string>(4 * PARTITIONS).fill(':keyless'),
  );
  const { nodes } = stage.cluster;
  const logs = Array.from({ length: PARTITIONS }, (_, partition) => recordsOf(nodes, TOPIC, partition, { limit: 100 }));
  const keyless = logs.map((log) => log.filter(({ key }) => key === null).length).filter((count) => count > 0);
  const [exchange] = exchangesOf(nodes, stage.subject);
  return {
    acks: exchange?.acks ?? null,
    idempotent: (exchange?.producerId ?? -1) >= 0,
    'partitions of twelve keys': keys
      .map((key) => logs.findIndex((log) => log.some((one) => one.key === key)))
      .join(''),
    'a burst without keys':
      keyless.length <= 2 ? 'sticks' : keyless.every((count) => count === 4) ? 'in turn' : 'at random',
  };
}

async function idling(stage: Stage): Promise<Findings> {
  await settle(stage, 'sleep-0');
  const { group, cluster } = stage;
  const [member] = Object.values(group?.members ?? {});
  const idleMs = cluster.nowMs + 500;
  await stage.wait(21_000);
  const findings: Findings = {
    software: stage.software,
    'session timeout': member?.sessionTimeoutMs ?? null,
    'rebalance timeout': member?.rebalanceTimeoutMs ?? null,
    'seconds between idle heartbeats': seconds(median(gaps(stage.sent('Heartbeat', idleMs)))),
    'commits while idle': stage.sent('OffsetCommit', idleMs).length > 1,
  };
  const committedMs: number[] = [];
  for (let count = 2; count <= 4; count++) {
    await send(stage, 'next');
    await stage.until('it committed the next record', () => committed(stage) === count);
    committedMs.push(cluster.nowMs);
  }
  await stage.apply(
    { startProducer: { name: 'writer', config: { 'transactional.id': 'writer' } } },
    { beginTransaction: 'writer' },
    { produce: { producer: 'writer', topic: TOPIC, values: ['open'] } },
  );
  const readsOpen = await stage.within(7000, () => stage.received().includes('open'));
  await stage.stop();
  const left = cluster.sim.history.events.findLast((event) => event.type === 'rebalanceStarted');
  return {
    ...findings,
    'seconds between commits of a trickle': seconds(median(gaps(committedMs))),
    'reads an open transaction': readsOpen,
    'reason of its first join': stage.events('memberJoined')[0]?.reason?.replace(/: .*/, '') ?? null,
    'reason of its leave': left?.trigger === 'member-left' ? left.reason : 'it did not leave',
  };
}

async function slowHandler(stage: Stage): Promise<Findings> {
  const slow = 'sleep-36000';
  await settle(stage, slow);
  const startMs = stage.cluster.nowMs;
  await send(stage, slow);
  await stage.wait(34_000);
  const [removal] = stage.events('memberRemoved');
  const findings = {
    'heartbeats during a slow record': stage.sent('Heartbeat', startMs + 2000).length > 0,
    'commits past a slow record': committed(stage) > 1,
    'removed during a slow record': removal?.why ?? null,
  };
  await stage.wait(4000);
  const endMs = startMs + 35_000;
  const [beatMs = Infinity] = stage.sent('Heartbeat', endMs);
  const hasRejoined = await stage.within(6000, () => stage.sent('OffsetFetch', endMs).length > 0);
  return {
    ...findings,
    'sends a commit after its removal': removal
      ? stage.sent('OffsetCommit', endMs).some((ms) => ms >= beatMs - 1000)
      : null,
    'gets the slow record again': hasRejoined && committed(stage) === 1,
  };
}

async function rebalancing(stage: Stage): Promise<Findings> {
  const slow = 'sleep-20000';
  await settle(stage, slow);
  await send(stage, slow);
  await stage.wait(2000);
  await stage.startPeer({ config: { 'session.timeout.ms': 90_000 } });
  const inBackground = await stage.within(15_000, () => isStable(stage, 2));
  await untilStable(stage, 2);
  await stage.wait(inBackground ? 20_000 : 1000);

  // The peer holds the next rebalance up for 50 seconds, which is within every client's rebalance timeout.
  await stage.apply({ freeze: { node: PEER, for: '50s' } });
  const frozenMs = stage.cluster.nowMs;
  await stage.startPeer({ name: 'writer' });
  await stage.wait(48_000);
  const [waitedMs] = gaps(stage.sent('JoinGroup', frozenMs));
  return {
    'rejoins during a slow record': inBackground,
    'seconds until it repeats a held join': waitedMs === undefined ? null : 5 * Math.floor(seconds(waitedMs) / 5),
  };
}

async function refusal(stage: Stage): Promise<Findings> {
  await createTopic(stage, 1);
  await stage.startPeer({ client: stage.profile === 'kafkajs' ? 'librdkafka' : 'kafkajs' });
  await untilStable(stage, 1);
  await stage.consume();
  await stage.until('it was refused', () => stage.events('memberRefused').length > 0);
  await stage.wait(5000);
  await stage.apply({ stop: PEER });
  return {
    assignors: stage.events('memberRefused')[0]?.offered.join(', ') ?? null,
    'joins once the other assignor has gone': await stage.within(20_000, () => stage.events('memberJoined').length > 0),
  };
}

async function otherTopics(stage: Stage): Promise<Findings> {
  await createTopic(stage, 4);
  await createTopic(stage, 2, 'refunds');
  await stage.consume();
  await untilStable(stage, 1);
  await stage.startPeer({ topics: ['refunds'] });
  await untilStable(stage, 2);
  // kafka-python assigns before it knows of the other topic, and then rebalances again.
  await stage.wait(10_000);
  await untilStable(stage, 2);
  const shares = stage.group?.members[PEER]?.assignment ?? {};
  const given = Object.entries(shares).map(([topic, partitions]) => `${partitions.length} of ${topic}`);
  return { 'as leader, gives a reader of refunds': given.join(', ') };
}

export const TRIALS = { producing, idling, slowHandler, rebalancing, refusal, otherTopics };
