// The trees of a real cluster. No row offers an action on it, or says why something is as it is.
import { brokerName, isInternalTopic, partitionName } from '../../model/names';
import {
  type ObservedGroup,
  type ObservedMember,
  type ObservedPartition,
  type ObservedQuorum,
  type ObservedState,
  type ObservedTopic,
  SIGHTING_WORDS,
  sightingOf,
  totalLag,
} from '../../model/observed';
import { formatAssignment } from '../../model/wording';
import { controllerName, describeGroupState } from '../../model/wording-observed';
import { GROUP_LOOKS } from '../trees/groups';
import { count, lines, phrase, type Row, someOf, sortedEntries } from '../trees/row';
import { znodeRows } from '../trees/znodes';
import type { ViewName } from './attached';

const known = (value: number | null | undefined): string => String(value ?? 'unknown');

const note = (label: string, tooltip = label): Row => ({ key: label, label, tooltip, icon: 'info', tone: 'quiet' });

const health = (broken: boolean, weak: boolean, icon: string): Pick<Row, 'icon' | 'tone'> =>
  broken ? { icon: 'error', tone: 'error' } : weak ? { icon: 'warning', tone: 'warning' } : { icon };

const isUnderReplicated = ({ leader, isr, replicas }: ObservedPartition): boolean =>
  leader >= 0 && isr.length < replicas.length;

function brokerRows(state: ObservedState): Row[] {
  const brokers = Object.entries(state.brokers).map(([key, broker]): Row => {
    const node = brokerName(Number(key));
    const status = SIGHTING_WORDS[sightingOf(broker)];
    const groups = Object.keys(state.groups).filter((group) => state.groups[group]?.coordinator === Number(key));
    return {
      key,
      label: node,
      description: phrase(
        !broker.up && status,
        state.controller === Number(key) && 'controller',
        broker.address,
        broker.rack,
      ),
      tooltip: lines(
        `${node}: ${status}`,
        broker.address && `Advertised listener: ${broker.address}`,
        broker.rack && `Rack: ${broker.rack}`,
        groups.length > 0 && `Coordinator of ${count(groups.length, 'group')}: ${someOf(groups, 10)}`,
      ),
      ...health(broker.up === false, broker.up === null, 'server'),
      selection: { kind: 'node', node },
    };
  });
  const description = phrase(controllerName(state) ?? 'unknown', state.quorum && `epoch ${state.quorum.epoch}`);
  return [
    ...brokers,
    {
      key: 'controller',
      label: 'Controller',
      description,
      icon: state.controller === null ? 'star-empty' : 'star-full',
    },
  ];
}

function partitionRow(topic: string, partition: ObservedPartition, index: number): Row {
  const { leader, replicas, isr, leaderEpoch, highWatermark, logStartOffset, logEndOffset } = partition;
  const name = partitionName(topic, index);
  const replicaRow = (id: number): Row => ({
    key: String(id),
    label: brokerName(id),
    description: id === leader ? 'leader' : isr.includes(id) ? 'in sync' : 'out of sync',
    ...health(false, !isr.includes(id), 'server'),
    selection: { kind: 'node', node: brokerName(id) },
    borrowed: true,
  });
  const log = logStartOffset !== null && `log ${logStartOffset}–${known(logEndOffset)}`;
  return {
    key: String(index),
    label: topic.length <= 12 ? name : `partition ${index}`,
    description: phrase(leader < 0 ? 'no leader' : `leader ${leader}`, `ISR ${isr.join(',') || 'empty'}`),
    tooltip: lines(
      name,
      leader < 0 ? 'No leader' : `Leader: ${brokerName(leader)}, epoch ${known(leaderEpoch)}`,
      `Replicas: ${replicas.join(', ')}`,
      `In-sync replicas (ISR): ${isr.join(', ') || 'none'}`,
    ),
    ...health(leader < 0, isUnderReplicated(partition), 'layers'),
    selection: { kind: 'partition', topic, partition: index },
    children: () => [
      { key: 'offsets', label: 'High watermark', description: phrase(known(highWatermark), log), icon: 'symbol-ruler' },
      ...replicas.map(replicaRow),
    ],
  };
}

function topicRow([topic, { partitions, config }]: [string, ObservedTopic]): Row {
  const offline = partitions.filter(({ leader }) => leader < 0).length;
  const short = partitions.filter(isUnderReplicated).length;
  const size = `${count(partitions.length, 'partition')} × ${count(partitions[0]?.replicas.length ?? 0, 'replica')}`;
  return {
    key: `topic ${topic}`,
    label: topic,
    description: phrase(offline > 0 && `${offline} offline`, short > 0 && `${short} under-replicated`, size),
    tooltip: lines(
      `${topic}: ${size}`,
      ...Object.entries(config ?? {}).map(([name, value]) => `${name}=${String(value)}`),
    ),
    ...health(offline > 0, short > 0, ''),
    icon: isInternalTopic(topic) ? 'gear' : 'list-ordered',
    selection: { kind: 'topic', topic },
    expanded: !isInternalTopic(topic) && partitions.length <= 12,
    children: () => partitions.map((partition, index) => partitionRow(topic, partition, index)),
  };
}

function memberRow([name, member]: [string, ObservedMember]): Row {
  const { memberId, instanceId, host, epoch, subscription, assignment, target } = member;
  const share =
    assignment === null ? 'assignment unknown' : formatAssignment(assignment).replace(/^nothing$/, 'no partitions');
  return {
    key: `member ${name}`,
    label: name,
    description: phrase(epoch !== null && epoch >= 0 && `epoch ${epoch}`, share),
    tooltip: lines(
      `Member id: ${memberId}`,
      `Host: ${host}`,
      instanceId !== null && `group.instance.id: ${instanceId}`,
      subscription && `Subscription: ${someOf(subscription)}`,
      assignment
        ? `Assignment: ${share}`
        : 'Kafka tells a classic consumer’s assignment only while its group is Stable.',
      target && `Target: ${formatAssignment(target)}`,
    ),
    icon: 'plug',
    selection: { kind: 'node', node: name },
  };
}

function lagRow(group: ObservedGroup): Row[] {
  const { committed, lag } = group;
  if (committed && Object.keys(committed).length === 0) return [];
  const children = (): Row[] =>
    sortedEntries(committed ?? {}).flatMap(([topic, offsets]) =>
      Object.entries(offsets).map(([index, offset]): Row => {
        const partition = Number(index);
        const label = partitionName(topic, partition);
        const description = `lag ${known(lag?.[topic]?.[partition])} · committed ${offset}`;
        return { key: label, label, description, icon: 'layers', selection: { kind: 'partition', topic, partition } };
      }),
    );
  return [{ key: 'lag', label: 'Lag', description: known(totalLag(group)), icon: 'pulse', children }];
}

function groupRow([name, group]: [string, ObservedGroup], _: number, all: unknown[]): Row {
  const { coordinator, assignor, protocol, protocolType } = group;
  const holder = coordinator === null ? 'none answers' : brokerName(coordinator);
  return {
    key: `group ${name}`,
    label: name,
    description: phrase(
      coordinator === null && 'last seen',
      describeGroupState(group),
      protocolType !== 'consumer' && protocolType,
    ),
    tooltip: lines(
      `${name}: ${describeGroupState(group)}`,
      `Protocol: ${protocol}`,
      `Coordinator: ${holder}`,
      assignor && `Assignor: ${assignor}`,
    ),
    ...(coordinator === null ? health(false, true, '') : GROUP_LOOKS[group.state]),
    selection: { kind: 'group', group: name },
    expanded: all.length <= 12,
    children: () => [
      ...sortedEntries(group.members).map(memberRow),
      {
        key: 'coordinator',
        label: 'Coordinator',
        description: holder,
        ...health(coordinator === null, false, 'server'),
      },
      ...lagRow(group),
    ],
  };
}

function quorumRows({ leader, epoch, highWatermark, voters, observers }: ObservedQuorum): Row[] {
  const copies = (nodes: ObservedQuorum['voters'], kind: 'voter' | 'observer'): Row[] =>
    Object.entries(nodes).map(([id, { logEndOffset }]) => ({
      key: `${kind} ${id}`,
      label: `node ${id}`,
      description: phrase(Number(id) === leader ? `leader in epoch ${epoch}` : kind, `end ${known(logEndOffset)}`),
      icon: kind === 'voter' ? 'law' : 'eye',
    }));
  return [
    { key: 'end', label: 'High watermark', description: String(highWatermark), icon: 'symbol-ruler' },
    ...copies(voters, 'voter'),
    ...copies(observers, 'observer'),
  ];
}

const orNote = (rows: Row[], label: string): Row[] => (rows.length > 0 ? rows : [note(label)]);

const SOURCES: Record<ViewName, (state: ObservedState) => Row[]> = {
  brokers: brokerRows,
  topics({ topics }) {
    const internalLast = sortedEntries(topics).sort(
      ([a], [b]) => Number(isInternalTopic(a)) - Number(isInternalTopic(b)),
    );
    return orNote(internalLast.map(topicRow), 'No topic is listed');
  },
  groups: ({ groups }) => orNote(sortedEntries(groups).map(groupRow), 'No group is listed'),
  quorum: ({ quorum }) => orNote(quorum ? quorumRows(quorum) : [], 'The quorum could not be read'),
  znodes: ({ znodes, znodeStats }) =>
    znodes && znodeStats
      ? znodeRows({ znodes, znodeStats }, { real: true })
      : [note('Not read', 'Attach with the address of a ZooKeeper that answers to see its tree.')],
};

/** `gap` is why there are no samples, while there are none. */
export function observedRows(view: ViewName, state: ObservedState, gap: string | undefined): Row[] {
  const trouble = (label: string): Row => ({ key: `problem ${label}`, label, ...health(gap !== undefined, true, '') });
  const problems = gap === undefined ? state.problems.map(({ message }) => message) : [gap];
  return [...SOURCES[view](state), ...(view === 'brokers' ? problems.map(trouble) : [])];
}
