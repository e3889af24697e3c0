import type { ClientEvent } from './client-events';
import type { ClientChange, RestartWith, RollingRestart } from './client-steps';
import { durationMs, formatDuration, type Duration } from './duration';
import type { EventTypes } from './events';
import { partitionName } from './names';
import type { LedgerEntry } from './state';
import type { StartConsumer } from './steps';
import { quoted } from './suggest';
import { counted, formatAssignment, listed } from './wording-parts';

type Entry = Omit<LedgerEntry, 'id' | 'timeMs' | 'cause' | 'event'>;

/** An entry of the ledger as it stands. */
export function describeLedgerEntry(entry: Entry): string {
  const { kind, firstOffset, lastOffset, count, producer, group } = entry;
  const offsets = firstOffset === lastOffset ? `offset ${firstOffset}` : `offsets ${firstOffset}–${lastOffset}`;
  const where = `${offsets} of ${partitionName(entry.topic, entry.partition)}`;
  const from = producer === null ? '' : ` from ${producer}`;
  const records = counted(count, 'record');
  const were = count === 1 ? 'was' : 'were';
  return {
    acked: `${records}${from} ${were} acknowledged: ${where}`,
    lost: `${counted(count, 'acknowledged record')}${from} ${were} lost: ${where}`,
    duplicated: `${records}${from} ${were} stored again: ${where}`,
    reprocessed: `Group ${group ?? ''} processed ${records} again: ${where}`,
    skipped: `Group ${group ?? ''} skipped ${records}: ${where}`,
  }[kind];
}

export function rebalanceAttempted({ node, group, trigger, attempt }: EventTypes['rebalanceAttempted']): string {
  if (attempt > 1) return `${node} tries to rebalance again (attempt ${attempt})`;
  const why = {
    start: `it has registered in group ${group}`,
    members: `the members of group ${group} have changed`,
    topic: 'the znode of one of its topics has changed',
    brokers: 'the brokers have changed',
    'new-session': 'it has a new ZooKeeper session',
  }[trigger];
  return `${node} rebalances: ${why}`;
}

export function ownershipConflict({ node, partitions, owners }: EventTypes['ownershipConflict']): string {
  const holders = owners.length > 0 ? listed(owners) : 'another consumer';
  return `${node} could not claim ${formatAssignment(partitions)}, still owned in ZooKeeper by ${holders}`;
}

/** Repeats come one record at a time, so their event knows only where they start. */
export function ledgerEntry(entry: Entry): string {
  if (entry.kind !== 'reprocessed') return describeLedgerEntry(entry);
  const partition = partitionName(entry.topic, entry.partition);
  return `Group ${entry.group ?? ''} processes records of ${partition} again, from offset ${entry.firstOffset}`;
}

const span = (duration: Duration): string => formatDuration(durationMs(duration));

const COMMITS = {
  auto: 'committing automatically',
  before: 'committing before it processes',
  after: 'committing after it processes',
};

/** Each clause begins with a comma. */
function consuming(args: Omit<ClientChange, 'client'>): string {
  const { topics, pattern, processing, slowRecords = {}, commit, concurrency } = args;
  const clauses = [
    topics && `reading ${listed(topics)}`,
    pattern !== undefined && `reading the topics that match ${quoted(pattern)}`,
    processing && `${span(processing)} per record`,
    ...Object.entries(slowRecords).map(([value, time]) => `${span(time)} for ${quoted(value)}`),
    commit && COMMITS[commit],
    args.static !== undefined && (args.static ? 'with a static id' : 'without a static id'),
    concurrency !== undefined && `with ${counted(concurrency, 'thread')}`,
  ];
  return clauses.map((clause) => (clause ? `, ${clause}` : '')).join('');
}

const change = (args: ClientChange): string => `${args.client ? `, on ${args.client}` : ''}${consuming(args)}`;

// These three leave the settings out.
export function startConsumer(args: StartConsumer): string {
  const { client = 'java' } = args;
  const kind = client === 'java' ? '' : `${client === 'kafka-0.8' ? 'Kafka 0.8' : client} `;
  const { topic, transactionalId: id } = args.forward ?? {};
  const forward =
    topic === undefined ? '' : `, forwarding to ${topic}${id === undefined ? '' : ` in transactions of ${id}`}`;
  return `Start ${kind}consumer ${args.name} in group ${args.group}${consuming(args)}${forward}`;
}

export const restartWith = (args: RestartWith): string =>
  `Restart ${args.node}${args.group === undefined ? '' : ` in group ${args.group}`}${change(args)}`;

export function rollingRestart(args: RollingRestart): string {
  const who = args.group === undefined ? 'the brokers' : `the consumers of group ${args.group}`;
  const down = args.down ? `, each down for ${span(args.down)}` : '';
  return `Restart ${who} one by one${down}${args.pause ? `, ${span(args.pause)} apart` : ''}${change(args)}`;
}

export function describeClientEvent(event: ClientEvent): string {
  const { node } = event;
  const record = 'offset' in event ? `offset ${event.offset} of ${partitionName(event.topic, event.partition)}` : '';
  switch (event.type) {
    case 'slowRecord':
      return `${node} begins to process ${record}, which takes ${formatDuration(event.forMs)}`;
    case 'heartbeatsPaused':
      return `${node} sends no heartbeats while its application is busy: ${event.client} sends them only between records`;
    case 'joinAbandoned':
      return `${node} gave up waiting for its JoinGroup after ${formatDuration(event.timeoutMs)} (${event.setting}), while the rebalance still ran`;
    case 'committedAhead':
      return event.by === 'before'
        ? `${node} commits past ${record} before it processes that record`
        : `The auto commit of ${node} passes ${record}, which is still being processed`;
    case 'topicsUnassigned':
      return `${node} leads the group and assigns only its own topics, so nobody gets ${listed(event.topics)}`;
    case 'assignmentIgnored':
      return `${node} ignores its partitions of ${listed(event.topics)}, to which it does not subscribe`;
    case 'subscriptionChanged':
      return `The pattern of ${node} now matches ${event.topics.length > 0 ? listed(event.topics) : 'no topic'}`;
  }
}
