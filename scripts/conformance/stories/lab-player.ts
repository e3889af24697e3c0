// Plays a story in the simulator.
import type { Cluster } from '../../../src/engine/cluster';
import type { LabEvent } from '../../../src/model/events';
import { OFFSETS_TOPIC, isInternalTopic, partitionName } from '../../../src/model/names';
import type { ClusterState, RebalanceCause, RemovalCause } from '../../../src/model/state';
import { Run, type StepFailure } from '../../../src/scenario/run';
import { Chronicle, type Removal, type Tracks, type Trigger } from './chronicle';
import { readMetadataLog, type MetadataEntry } from './metadata-log';
import { readOffsetsLog } from './offsets-log';
import type { Story } from './story';

// The lab tells more causes apart than a broker's log does. The client's reason, which is compared too, has the rest.
const TRIGGERS: Partial<Record<RebalanceCause, Trigger>> = {
  'member-joined': 'joined',
  'member-left': 'left',
  'poll-timeout': 'left',
  'session-timeout': 'expired',
  'member-rejoined': 'rejoined',
  'metadata-changed': 'rejoined',
  'subscription-changed': 'rejoined',
};
const REMOVALS: Partial<Record<RemovalCause, Removal>> = {
  'member-left': 'left',
  'poll-timeout': 'left',
  'session-timeout': 'expired',
  'rebalance-timeout': 'did not rejoin',
  'member-replaced': 'replaced',
};

const CLASSIC_EVENTS = ['rebalanceStarted', 'joinCompleted', 'groupStable', 'memberRemoved'];

const clientIdOf = (member: string | null | undefined): string => member?.split('#')[0] ?? '';

function inKafkaTerms<Cause extends string, Term>(terms: Partial<Record<Cause, Term>>, cause: Cause): Term {
  const term = terms[cause];
  if (term === undefined) throw new Error(`no story has the cause ${cause} yet`);
  return term;
}

function readEvents(events: readonly LabEvent[], startMs: number, chronicle: Chronicle): void {
  const leaders = new Map<string, string | null>();
  // Kafka's log does not say whose leave turned a group classic.
  const convertedAtMs = new Map<string, number>();
  // What happens in a group of the consumer protocol is read from the offsets log instead.
  const onConsumerProtocol = new Set<string>();
  for (const event of events) {
    const timeMs = event.timeMs - startMs;
    if ('group' in event && 'protocol' in event && typeof event.group === 'string') {
      onConsumerProtocol[event.protocol === 'consumer' ? 'add' : 'delete'](event.group);
    }
    if (CLASSIC_EVENTS.includes(event.type) && 'group' in event && onConsumerProtocol.has(String(event.group)))
      continue;
    switch (event.type) {
      case 'rebalanceStarted': {
        const { group, generation, member, trigger, reason } = event;
        chronicle.preparing(
          timeMs,
          group,
          generation,
          convertedAtMs.get(group) === timeMs ? '' : clientIdOf(member),
          inKafkaTerms(TRIGGERS, trigger),
          reason ?? '',
        );
        break;
      }
      case 'groupConverted':
        convertedAtMs.set(event.group, timeMs);
        break;
      case 'joinCompleted':
        leaders.set(event.group, event.leader);
        chronicle.joinCompleted(timeMs, event.group, event.generation, event.members.length);
        break;
      case 'groupStable':
        chronicle.stable(timeMs, event.group, event.generation, clientIdOf(leaders.get(event.group)));
        break;
      case 'groupLoaded':
        chronicle.loaded(timeMs, event.group, event.broker, {
          generation: event.generation,
          size: event.members.length,
        });
        break;
      case 'memberRemoved':
        chronicle.removed(timeMs, event.group, clientIdOf(event.member), inKafkaTerms(REMOVALS, event.why));
        break;
      case 'ownershipChanged': {
        const partitions = Object.entries(event.partitions).flatMap(([topic, indexes]) =>
          indexes.map((index) => partitionName(topic, index)),
        );
        chronicle.ownership(timeMs, event.node, event.change, partitions);
        break;
      }
      case 'clientError':
        chronicle.error(timeMs, event.node, event.error);
        break;
      case 'startAborted':
        chronicle.startAborted(event.node);
        break;
    }
  }
}

/** Znodes, records and acks have no events. The function that comes back notes what has changed since its last call. */
function changeWatcher({ nodes }: Cluster, chronicle: Chronicle): (timeMs: number) => void {
  const counts = new Map<string, number>();
  let seen = { zxid: -1, paths: [] as string[] };
  return (timeMs) => {
    const { znodes, zxid } = nodes.znodes;
    if (zxid !== seen.zxid) {
      for (const path of seen.paths) if (!znodes.has(path)) chronicle.znode(timeMs, path);
      for (const { path, mzxid, version, sessionId, data } of znodes.values()) {
        if (mzxid > seen.zxid && path !== '/')
          chronicle.znode(timeMs, path, { version, ephemeral: sessionId !== null, data });
      }
      seen = { zxid, paths: [...znodes.keys()] };
    }
    for (const [name, { received }] of Object.entries(nodes.clients.consumerStates())) {
      for (const value of received.slice(counts.get(name))) chronicle.received(timeMs, name, String(value));
      counts.set(name, received.length);
    }
    for (const [name, { acked }] of Object.entries(nodes.clients.producerStates())) {
      for (let count = counts.get(name) ?? 0; count < acked; count++) chronicle.acked(timeMs, name);
      counts.set(name, acked);
    }
  };
}

function readOffsets({ topics, groups }: ClusterState, chronicle: Chronicle): void {
  for (const [topic, { partitions }] of Object.entries(topics)) {
    if (isInternalTopic(topic)) continue;
    partitions.forEach(({ highWatermark }, index) =>
      chronicle.highWatermark(partitionName(topic, index), highWatermark),
    );
  }
  for (const [group, { committed }] of Object.entries(groups)) {
    for (const [topic, offsets] of Object.entries(committed)) {
      for (const [index, offset] of Object.entries(offsets)) {
        chronicle.committed(group, partitionName(topic, Number(index)), offset);
      }
    }
  }
}

function readKraftLogs({ nodes, sim }: Cluster, state: ClusterState, startMs: number, chronicle: Chronicle): void {
  const entries = (state.quorum?.log ?? []).map(({ timeMs, type, fields }) => ({
    timeMs: timeMs - startMs,
    type,
    fields: fields as MetadataEntry['fields'],
  }));
  const topicNames = readMetadataLog(entries, chronicle);
  const coordinator = state.topics[OFFSETS_TOPIC]?.partitions[0]?.leader ?? -1;
  const segments = nodes.disks.get(coordinator)?.logs.get(partitionName(OFFSETS_TOPIC, 0))?.segments ?? [];
  const log = segments.flatMap(({ batches }) => [...batches]);
  readOffsetsLog(log, topicNames, chronicle, (wallMs) => wallMs - sim.epochMs - startMs);
}

function refuse(failure: StepFailure | undefined): void {
  if (failure) throw new Error(`the lab refused a step: ${failure.problems.map(({ message }) => message).join(' ')}`);
}

export function playInLab(story: Story, seed: number): Tracks {
  const run = new Run({ ...story.header, seed });
  const { cluster } = run;
  const chronicle = new Chronicle(story);
  const noteChanges = changeWatcher(cluster, chronicle);
  refuse(run.finish(story.topics.map((createTopic) => ({ createTopic }))));
  const startMs = cluster.nowMs;
  noteChanges(0);
  run.play(story.steps, refuse);
  run.advance(Infinity, () => {
    noteChanges(cluster.nowMs - startMs);
    return !run.busy;
  });
  readEvents(cluster.sim.history.events, startMs, chronicle);
  const state = cluster.state();
  readOffsets(state, chronicle);
  if (state.mode === 'kraft') readKraftLogs(cluster, state, startMs, chronicle);
  return chronicle.tracks;
}
