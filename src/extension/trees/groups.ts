import { AWAY_EPOCH } from '../../model/consumer-protocol';
import { formatDuration } from '../../model/duration';
import { isLegacyConsumer, legacyIdsPath, legacyMembers, legacyProgress } from '../../model/legacy-groups';
import { brokerName, OFFSETS_TOPIC, partitionName } from '../../model/names';
import { isUp, type ClusterState, type GroupState, type GroupStateName, type MemberState } from '../../model/state';
import { formatAssignment } from '../../model/wording';
import { describeGeneration, describeProgress } from '../../model/wording-consumer-protocol';
import { nodeRow } from './node-row';
import { byName, holderOffers, lines, phrase, someOf, sortedEntries, type Offer, type Row } from './row';

export const GROUP_LOOKS: Record<GroupStateName, Pick<Row, 'icon' | 'tone'>> = {
  Stable: { icon: 'organization', tone: 'good' },
  PreparingRebalance: { icon: 'sync', tone: 'warning' },
  CompletingRebalance: { icon: 'sync', tone: 'warning' },
  Assigning: { icon: 'sync', tone: 'warning' },
  Reconciling: { icon: 'sync', tone: 'warning' },
  Empty: { icon: 'organization', tone: 'quiet' },
  Dead: { icon: 'circle-slash', tone: 'quiet' },
};

export function groupRows(state: ClusterState): Row[] {
  const consumers = new Map<string, string[]>(Object.keys(state.groups).map((group) => [group, []]));
  for (const [name, { group }] of sortedEntries(state.consumers)) {
    if (!consumers.has(group)) consumers.set(group, []);
    consumers.get(group)?.push(name);
  }
  return [...consumers].sort(([a], [b]) => byName(a, b)).map(([name, clients]) => groupRow(state, name, clients));
}

function groupRow(state: ClusterState, name: string, consumers: string[]): Row {
  const group = state.groups[name];
  const legacy = consumers.filter((consumer) => isLegacyConsumer(state, consumer));
  const row: Row = {
    key: name,
    label: name,
    description: 'not known to a coordinator',
    tooltip: `${name} exists once a coordinator has accepted a request for it.`,
    icon: 'organization',
    tone: 'quiet',
    subject: { group: name },
    offers: ['startConsumer'],
    buttons: ['startConsumer'],
    selection: { kind: 'group', group: name },
    expanded: true,
    children: () => [
      ...clientRows(
        state,
        group,
        consumers.filter((consumer) => !legacy.includes(consumer)),
      ),
      ...legacyRows(state, name, legacy),
      ...(group ? [coordinatorRow(state, group), ...lagRow(group)] : []),
    ],
  };
  if (!group && legacy.length > 0) {
    const tooltip = `No broker knows of this group. Its members register under ${legacyIdsPath(name)}.`;
    const buttons: Offer[] = ['startLegacyConsumer'];
    return { ...row, description: 'Kafka 0.8 · in ZooKeeper', tooltip, tone: undefined, offers: buttons, buttons };
  }
  if (!group) return row;

  const buttons: Offer[] = [...holderOffers(state, group.coordinator, 'Coordinator'), 'startConsumer', 'why'];
  return {
    ...row,
    ...GROUP_LOOKS[group.state],
    description: phrase(group.state, describeGeneration(group)),
    tooltip: lines(
      `${name}: ${group.state}, ${describeGeneration(group)}`,
      group.assignmentEpoch !== null && `Consumer protocol, with a target from epoch ${group.assignmentEpoch}`,
      `Coordinator: ${group.coordinator === null ? 'none' : brokerName(group.coordinator)}`,
      group.leader !== null && `Group leader: ${group.leader}`,
      group.assignor !== null && `Assignor: ${group.assignor}`,
    ),
    offers: [
      ...buttons,
      ...(consumers.length > 0 ? (['rollingRestart'] as const) : []),
      'startCommittedConsumer',
      'inspectLedger',
    ],
    buttons,
  };
}

/** The consumers of Kafka 0.8 in the group, each with what it believes it owns, and the offsets in their znodes. */
function legacyRows(state: ClusterState, group: string, consumers: string[]): Row[] {
  if (consumers.length === 0) return [];
  const registered = legacyMembers(state, group);
  const rows = consumers.map((name) => {
    const { assignment = {}, activity = null, error, topics = [] } = state.consumers[name] ?? {};
    const owned = Object.keys(assignment).length > 0 ? formatAssignment(assignment) : 'no partitions';
    const up = activity !== null;
    return nodeRow(state, name, {
      description: phrase(
        activity === 'stalled' && 'stalled',
        up && owned,
        up !== registered.has(name) && (up ? 'not registered' : 'still registered'),
        error,
      ),
      tooltip: lines('A consumer of Kafka 0.8', `Subscription: ${someOf(topics)}`, error && `Last error: ${error}`),
      warning: activity === 'stalled' || !registered.has(name),
    });
  });
  const topics = new Set(consumers.flatMap((name) => state.consumers[name]?.topics ?? []));
  const lag = lagRow(legacyProgress(state, group, topics)).map((row) => ({ ...row, key: 'lag in ZooKeeper' }));
  return [...rows, ...lag];
}

function coordinatorRow(state: ClusterState, { coordinator, offsetsPartition }: GroupState): Row {
  const partition = partitionName(OFFSETS_TOPIC, offsetsPartition);
  const row = { key: 'coordinator', label: 'Coordinator' };
  if (coordinator === null) {
    return { ...row, description: 'none', tooltip: `${partition} has no leader.`, icon: 'error', tone: 'error' };
  }
  const node = brokerName(coordinator);
  const down = state.brokers[coordinator]?.up === false;
  return {
    ...nodeRow(state, node),
    borrowed: true,
    ...row,
    description: phrase(node, down && 'down', `leads ${partition}`),
    tooltip: `The group id hashes to ${partition}, and ${node} is that partition's leader.`,
  };
}

/** The members, and the simulated consumers of the group that are not members now, in one order. */
function clientRows(state: ClusterState, group: GroupState | undefined, consumers: string[]): Row[] {
  const members = Object.entries(group?.members ?? {});
  const represented = new Set(members.map(([, { node }]) => node));
  const outsiders = consumers.filter((name) => !represented.has(name));
  return [
    ...members.map(([name, member]) => memberRow(state, name, member, name === group?.leader)),
    ...outsiders.map((name) => outsiderRow(state, name)),
  ].sort((a, b) => byName(a.label, b.label));
}

function memberRow(state: ClusterState, name: string, member: MemberState, leads: boolean): Row {
  const consumer = state.consumers[member.node];
  const stalled = consumer?.activity === 'stalled';
  const status = state.nodes[member.node]?.status;
  const down = status === undefined || !isUp(status);
  const assigned = Object.values(member.assignment).some((partitions) => partitions.length > 0);
  const assignment = assigned ? formatAssignment(member.assignment) : 'no partitions';
  return nodeRow(state, member.node, {
    label: name,
    description: phrase(
      stalled && 'stalled',
      member.epoch !== null && member.epoch >= 0 && `epoch ${member.epoch}`,
      describeProgress(member),
      member.held ? `waits in ${member.held}` : assignment,
      member.epoch !== null && member.protocol === 'classic' && 'classic',
      leads && 'leader',
      consumer?.forward && `forwards to ${consumer.forward.topic}`,
    ),
    tooltip: lines(
      down && member.epoch !== AWAY_EPOCH && 'The coordinator has not noticed yet, so it is still a member.',
      member.epoch === AWAY_EPOCH && 'A static member that has left. Its partitions wait until its session expires.',
      member.state !== null && `${member.state} at member epoch ${member.epoch ?? ''}`,
      stalled && 'Its application has stopped polling, while its heartbeats go on.',
      leads && "The group's leader: it computes the assignment.",
      `Member id: ${member.memberId}`,
      member.instanceId !== null && `group.instance.id: ${member.instanceId}`,
      `Subscription: ${someOf(member.subscription)}`,
      `Assignment: ${assignment}`,
      member.target !== null && `Target: ${formatAssignment(member.target)}`,
      `Session timeout: ${formatDuration(member.sessionTimeoutMs)}`,
      `Rebalance timeout: ${formatDuration(member.rebalanceTimeoutMs)}`,
      consumer?.error && `Last error: ${consumer.error}`,
    ),
    warning: stalled,
  });
}

function outsiderRow(state: ClusterState, name: string): Row {
  const { activity, error, topics = [] } = state.consumers[name] ?? {};
  const stalled = activity === 'stalled';
  return nodeRow(state, name, {
    description: phrase(stalled && 'stalled', 'not a member', error),
    tooltip: lines(
      'Not a member of the group now.',
      `Subscription: ${someOf(topics)}`,
      error && `Last error: ${error}`,
    ),
    warning: stalled,
  });
}

function lagRow({ committed, lag }: Pick<GroupState, 'committed' | 'lag'>): Row[] {
  if (Object.keys(committed).length === 0) return [];
  const total = Object.values(lag)
    .flatMap((partitions) => Object.values(partitions))
    .reduce((sum, records) => sum + records, 0);
  const children = (): Row[] =>
    sortedEntries(committed).flatMap(([topic, offsets]) =>
      Object.entries(offsets).map(([index, offset]): Row => {
        const partition = Number(index);
        const behind = lag[topic]?.[partition];
        return {
          key: partitionName(topic, partition),
          label: partitionName(topic, partition),
          description: phrase(behind !== undefined && `lag ${behind}`, `committed ${offset}`),
          icon: 'layers',
          selection: { kind: 'partition', topic, partition },
        };
      }),
    );
  const tooltip = 'High watermark minus committed offset, over the partitions with a committed offset.';
  return [{ key: 'lag', label: 'Lag', description: String(total), tooltip, icon: 'pulse', children }];
}
