import { formatDuration } from './duration';
import type { EventBody, EventTypes } from './events';
import { brokerName, partitionName } from './names';
import { isUp, type NodeStatus, type RebalanceCause } from './state';
import { memberRefused } from './why-events';
import { describeAction } from './wording-actions';
import * as clients from './wording-clients';
import { describeObserved } from './wording-observed';
import { describeQuorumEvent } from './wording-quorum';
import { describeConsumerProtocolEvent, describeGeneration } from './wording-consumer-protocol';
import * as storage from './wording-storage';
import { counted, describeIsrMoves, formatAssignment, listed } from './wording-parts';

export { describeIsrMoves };

const CAUSES: Record<RebalanceCause, (member: string) => string> = {
  'member-joined': (member) => `${member} joined`,
  'member-left': (member) => `${member} left`,
  'session-timeout': (member) => `the session of ${member} timed out`,
  'poll-timeout': (member) => `${member} did not poll in time`,
  'rebalance-timeout': (member) => `${member} did not rejoin in time`,
  'revocation-timeout': (member) => `${member} did not give up its partitions in time`,
  'sync-timeout': (member) => `${member} did not send SyncGroup in time`,
  'member-replaced': (member) => `a newer process replaced ${member}`,
  'group-full': (member) => `the group had no room for ${member}`,
  'subscription-changed': (member) => `${member} changed its subscription`,
  'metadata-changed': () => 'the partitions of a subscribed topic changed',
  'member-rejoined': (member) => `${member} rejoined`,
  'assignment-not-stored': () => 'the assignment could not be stored',
};

/** A clause such as `a member joined`, or with `member`, `c2 joined`. */
export function describeCause(cause: RebalanceCause, member?: string | null): string {
  return CAUSES[cause](member ?? 'a member');
}

const STATUSES: Record<NodeStatus, string> = {
  running: 'is running',
  frozen: 'is frozen',
  stopping: 'is shutting down',
  stopped: 'has stopped',
  crashed: 'has crashed',
  poweredOff: 'has lost power',
  failed: 'has ended itself over an error',
};

/** Of a real client, a broker knows only whether it is connected. */
export function describeStatus(node: string, status: NodeStatus, real = false): string {
  return `${node} ${real ? (isUp(status) ? 'connected' : 'disconnected') : STATUSES[status]}`;
}

const isr = (ids: readonly number[]): string => `ISR [${ids.join(', ')}]`;
const brokers = (ids: readonly number[]): string => listed(ids.map(brokerName));

function brokersChanged({ dead, started, affected }: EventTypes['brokersChanged']): string {
  const gone = `${brokers(dead)} ${dead.length === 1 ? 'is' : 'are'} gone, with replicas of ${counted(affected, 'partition')}`;
  const back = `${brokers(started)} ${started.length === 1 ? 'has' : 'have'} started`;
  const changes = [dead.length > 0 ? gone : [], started.length > 0 ? back : []].flat();
  return `The controller sees that ${changes.join(', and that ') || 'the live brokers are the same'}`;
}

function leaderChanged(event: EventTypes['leaderChanged']): string {
  const partition = partitionName(event.topic, event.partition);
  if (event.leader < 0 && event.isr.length === 0) return `${partition} has no leader: its ISR is empty`;
  // The controller may drop the old leader first, and elect one of the others a moment later.
  if (event.leader < 0 && !event.isr.includes(event.previous))
    return `${partition} has no leader for now: ${brokerName(event.previous)} is out, which leaves ${isr(event.isr)}`;
  if (event.leader < 0) return `${partition} has no leader: no replica of its ${isr(event.isr)} is available`;
  const previous =
    event.previous < 0 || event.previous === event.leader ? '' : ` in place of ${brokerName(event.previous)}`;
  const how = {
    offline: '',
    unclean: ', though it was not in sync',
    eligible: ', as an eligible leader replica',
    'last-known': ', as its last known leader, though it may have lost records',
    shutdown: previous && ', which is shutting down',
    preferred: ', as the preferred leader',
    reassignment: previous && ', which is being reassigned away',
  }[event.election];
  return `${brokerName(event.leader)} leads ${partition}${previous}${how} (epoch ${event.leaderEpoch}, ${isr(event.isr)})`;
}

function logTruncated({ broker, topic, partition, fromOffset, toOffset, by }: EventTypes['logTruncated']): string {
  const offsets = fromOffset - toOffset === 1 ? `offset ${toOffset}` : `offsets ${toOffset}–${fromOffset - 1}`;
  const what = `${offsets} of ${partitionName(topic, partition)}`;
  return `${brokerName(broker)} ${by === 'leader' ? `dropped ${what} to match the leader` : `lost ${what}: not yet on disk`}`;
}

function joinCompleted(event: EventTypes['joinCompleted']): string {
  const { group, generation, leader, assignor, members, endedBy } = event;
  if (members.length === 0) return `Group ${group} is Empty at ${describeGeneration(event)}`;
  const when = {
    'all-joined': 'Every member has joined',
    'initial-delay': 'The initial delay is over',
    'rebalance-timeout': 'The rebalance timeout has passed',
  }[endedBy];
  const assigning =
    leader === null ? '' : `; its leader ${leader} assigns${assignor === null ? '' : ` by ${assignor}`}`;
  return `${when}: generation ${generation} of group ${group} has ${listed(members)}${assigning}`;
}

function memberRemoved({ group, member, why, timeoutMs }: EventTypes['memberRemoved']): string {
  const within = timeoutMs === null ? 'in time' : `within ${formatDuration(timeoutMs)}`;
  const removed = `The coordinator removed ${member} from group ${group}`;
  return {
    'member-left': `${member} left group ${group}`,
    'poll-timeout': `${member} left group ${group} because it did not poll in time`,
    'session-timeout': `${removed}: no heartbeat ${timeoutMs === null ? 'in time' : `for ${formatDuration(timeoutMs)}`}`,
    'rebalance-timeout': `${removed}: it did not rejoin ${within}`,
    'revocation-timeout': `${removed}: it did not give up its partitions ${within}`,
    'sync-timeout': `${removed}: it sent no SyncGroup ${within}`,
    'member-replaced': `${removed}: a newer process took its group.instance.id`,
    'group-full': `${removed}: the group is at group.max.size`,
  }[why];
}

function ownershipChanged({ node, change, partitions, owned }: EventTypes['ownershipChanged']): string {
  const [changed, all] = [formatAssignment(partitions), formatAssignment(owned)];
  if (change === 'assigned')
    return changed === all || changed === 'nothing'
      ? `${node} owns ${all}`
      : `${node} gained ${changed} and owns ${all}`;
  if (changed === 'nothing') return `${node} has no partitions to give up`;
  return `${node} ${change === 'lost' ? 'lost' : 'gave up'} ${changed}${all === 'nothing' ? '' : ` and keeps ${all}`}`;
}

export function describeEvent(event: EventBody): string {
  switch (event.type) {
    case 'action':
      return describeAction(event.action);
    case 'nodeStatus':
      return describeStatus(event.node, event.status, event.real);
    case 'startAborted':
      return `${event.node} aborted its start: its old ZooKeeper session still holds ${event.path}`;
    case 'linkCut':
      return `${event.node} is cut off from ${event.from ? listed(event.from) : 'every other node'}`;
    case 'linkSlowed':
      return `Messages between ${event.node} and ${event.from ? listed(event.from) : 'every other node'} take ${formatDuration(event.byMs)} longer`;
    case 'linkHealed':
      return event.node === null ? 'The network is healed' : `The network is healed for ${event.node}`;

    case 'zkSessionExpired': {
      const silence = event.timeoutMs === null ? '' : `: nothing heard for ${formatDuration(event.timeoutMs)}`;
      return `ZooKeeper expired the session of ${event.node}${silence}`;
    }
    case 'ephemeralDeleted':
      return `ZooKeeper deleted ${event.path}, an ephemeral znode of ${event.node}`;
    case 'watchFired':
      return `A watch on ${event.path} fired for ${event.node}`;
    case 'brokerRegistered':
      return `${brokerName(event.broker)} registered in ZooKeeper`;
    case 'controllerElected':
      return `${brokerName(event.broker)} became the controller (epoch ${event.epoch})`;
    case 'controllerResigned':
      return `${brokerName(event.broker)} resigned as the controller`;
    case 'brokersChanged':
      return brokersChanged(event);
    case 'controlledShutdown':
      return `${brokerName(event.broker)} asked the controller to move its leaderships away`;

    case 'topicCreated':
      return `Topic ${event.topic} was created with ${counted(event.partitions, 'partition')}`;
    case 'partitionsAdded':
      return `Topic ${event.topic} now has ${counted(event.total, 'partition')}`;
    case 'internalTopicRefused':
      return `${brokerName(event.broker)} cannot create ${event.topic}, so there is no coordinator yet. ${event.message.replace(/\.$/, '')}`;
    case 'topicDeleted':
      return `Topic ${event.topic} was deleted`;
    case 'leaderChanged':
      return leaderChanged(event);
    case 'isrChanged':
      return `${describeIsrMoves(event)} the ISR of ${partitionName(event.topic, event.partition)}, now [${event.isr.join(', ')}]`;
    case 'logTruncated':
      return logTruncated(event);

    case 'adminFailed':
      return `The admin tool gave up: ${event.message.replace(/\.$/, '')}`;
    case 'topicDeletion':
      return storage.topicDeletion(event);
    case 'reassignment':
      return storage.reassignment(event);
    case 'preferredElection':
      return storage.preferredElection(event);
    case 'segmentRolled':
      return storage.segmentRolled(event);
    case 'segmentsDeleted':
      return storage.segmentsDeleted(event);
    case 'logCompacted':
      return storage.logCompacted(event);
    case 'lookedUp':
      return storage.lookedUp(event);
    case 'readEnded':
      return storage.readEnded(event);
    case 'transactionChanged':
      return storage.transactionChanged(event);
    case 'markerWritten':
      return storage.markerWritten(event);
    case 'transactionLoaded':
      return `${brokerName(event.broker)} now coordinates the transactional id ${event.transactionalId}, replayed from its log as ${event.state}`;

    case 'groupLoaded': {
      const members = event.members.length > 0 ? `, with ${listed(event.members)}` : '';
      return `${brokerName(event.broker)} now coordinates group ${event.group}, replayed from its log as ${event.state} at ${describeGeneration(event)}${members}`;
    }
    case 'groupUnloaded':
      return `${brokerName(event.broker)} no longer coordinates group ${event.group}`;
    case 'groupDeleted':
      return `Group ${event.group} was deleted`;
    case 'rebalanceStarted':
      return `Group ${event.group} ${event.protocol ? `moved on to epoch ${event.generation}` : 'began to rebalance'}: ${describeCause(event.trigger, event.member)}`;
    case 'joinCompleted':
      return joinCompleted(event);
    case 'groupStable':
      return `Group ${event.group} is Stable at ${describeGeneration(event)}`;
    case 'targetAssigned':
    case 'memberReconciled':
    case 'memberAway':
    case 'groupConverted':
    case 'consumerFenced':
      return describeConsumerProtocolEvent(event);
    case 'memberJoined':
      return `${event.member} ${event.isNew ? 'joined' : 'rejoined'} group ${event.group}`;
    case 'memberRefused':
      return memberRefused(event);
    case 'memberSynced':
      return `${event.member} sent SyncGroup for generation ${event.generation}`;
    case 'memberRemoved':
      return memberRemoved(event);
    case 'memberRenamed':
      return `${event.previous} of group ${event.group} is now shown as ${event.member}`;

    case 'coordinatorFound':
      return `${event.node} found the coordinator of group ${event.group}: ${brokerName(event.broker)}`;
    case 'coordinatorLost':
      return `${event.node} lost its coordinator ${brokerName(event.broker)} (${event.error})`;
    case 'ownershipChanged':
      return ownershipChanged(event);
    case 'offsetReset':
      return `${event.node} starts ${partitionName(event.topic, event.partition)} at offset ${event.offset} (auto.offset.reset=${event.policy})`;
    case 'commitFailed':
      return `${event.node} could not commit its offsets (${event.error})`;
    case 'stallStarted':
      return `${event.node} stopped polling for ${formatDuration(event.forMs)}`;
    case 'stallEnded':
      return `${event.node} polls again`;
    case 'pollTimeout':
      return `${event.node} has not polled for ${formatDuration(event.timeoutMs)} (max.poll.interval.ms) and gives up its membership`;
    case 'clientError':
      return `The application of ${event.node} got the error ${event.error}`;
    case 'slowRecord':
    case 'heartbeatsPaused':
    case 'joinAbandoned':
    case 'committedAhead':
    case 'topicsUnassigned':
    case 'assignmentIgnored':
    case 'subscriptionChanged':
      return clients.describeClientEvent(event);
    case 'rebalanceAttempted':
      return clients.rebalanceAttempted(event);
    case 'ownershipConflict':
      return clients.ownershipConflict(event);
    case 'rebalanceFailed':
      return `${event.node} gave up rebalancing after ${counted(event.attempts, 'attempt')} (ConsumerRebalanceFailedException)`;
    case 'observed':
      return describeObserved(event);
    case 'ledgerEntry':
      return clients.ledgerEntry(event);
    case 'ackLost':
      return `A produce response to ${event.node} was lost`;
    default:
      return describeQuorumEvent(event);
  }
}
