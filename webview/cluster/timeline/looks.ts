// The words and styles of the timeline's spans.
import type { TimerKind } from '../../../src/model/activity';
import { formatDuration } from '../../../src/model/duration';
import { brokerName } from '../../../src/model/names';
import type { PanelTimer } from '../../../src/model/panel-messages';
import type { GroupStateName, NodeStatus, TransactionStateName } from '../../../src/model/state';
import { describeGeneration } from '../../../src/model/wording-consumer-protocol';
import { describeCut, describeSlowness } from '../../common/status';
import type { Look } from './lane';

const OWNER_COLOURS = 5;

/** The CSS class that gives a group's nth member its colour. */
export const ownerStyle = (index: number): string => `owner-${index % OWNER_COLOURS}`;

export function groupLook(state: GroupStateName, at: { generation: number; protocol?: string }): Look {
  const { generation } = at;
  const title = `${state}, ${describeGeneration(at)}`;
  const short = describeGeneration(at).replace('generation', 'gen');
  const labels = /(Rebalance|ing)$/.test(state)
    ? [state, state.replace('Rebalance', ''), `${state.slice(0, 4)}.`]
    : [title, `${state} · ${short}`, short, `${generation}`];
  return { style: `state-${state}`, labels, title, state, generation };
}

export function readerLook(readers: readonly string[], colour: string): Look {
  const names = readers.join(' + ');
  return { style: readers.length > 1 ? 'contested' : `owner ${colour}`, labels: [names], title: `Read by ${names}` };
}

/** `why` tells of an owner that does not read, such as `c2 crashed`. */
export function unreadLook(why: string | undefined): Look {
  const labels = ['nobody reads', 'nobody'];
  if (why === undefined) return { style: 'gap', labels, title: 'Nobody reads: no consumer owns it' };
  return { style: 'gap', labels: [`nobody reads: ${why}`, ...labels], title: `Nobody reads: ${why}` };
}

export function controllerLook(broker: string | null): Look {
  if (broker === null) return { style: 'gap', labels: ['no controller', 'none'], title: 'No controller' };
  return { style: 'controller', labels: [`controller: ${broker}`, broker], title: `${broker} holds /controller` };
}

export const activeLook = (controller: string): Look => ({
  style: 'controller',
  labels: [`leader: ${controller}`, controller],
  title: `${controller} is the active controller`,
});

/** `outage` tells of a leader that does not run, such as `crashed`. */
export function leaderLook(leader: number, outage: string | undefined): Look {
  if (leader === -1) return { style: 'gap', labels: ['no leader', 'none'], title: 'No leader' };
  const name = brokerName(leader);
  if (outage === undefined) {
    return {
      style: `owner ${ownerStyle(leader + OWNER_COLOURS - 1)}`,
      labels: [`leader: ${name}`, name, `${leader}`],
      title: `Led by ${name}`,
    };
  }
  return { style: 'gap', labels: [`${name} ${outage}`, outage], title: `Led by ${name}, ${outage}` };
}

export function statusLook(status: NodeStatus, word: string): Look | null {
  return status === 'running' ? null : { style: `trouble status-${status}`, labels: [word], title: `Status: ${word}` };
}

export const crowdLook = (count: number): Look => ({
  style: 'crowd',
  labels: [`${count} changes: zoom in`, `${count} changes`],
  title: `${count} changes, too close together to show`,
});

export const heldLook = (request: string): Look => ({
  style: 'held',
  labels: [],
  title: `The coordinator holds its ${request}`,
});

export const REVOKING: Look = {
  style: 'held',
  labels: [],
  title: 'The coordinator waits for it to give up partitions',
};
export const AWAY: Look = {
  style: 'controller',
  labels: ['away: its place is kept', 'away'],
  title: 'A static member that has left for now',
};
export const FENCED: Look = { style: 'gap', labels: ['fenced'], title: 'Fenced: it leads nothing' };

export const MEMBER: Look = { style: 'life', labels: [], title: 'A member of the group' };
export const REGISTERED: Look = { style: 'life', labels: [], title: 'Registered' };
export const VOTER: Look = { style: 'life', labels: [], title: 'A voter of the quorum' };
export const OLD_PROCESS: Look = {
  style: 'trouble',
  labels: ['its process is gone', 'gone'],
  title: 'Its process is gone, which the coordinator cannot know',
};
export const STALLED: Look = { style: 'stalled', labels: [], title: 'The application does not poll' };

export function cutLook(cutFrom: readonly string[] | 'all'): Look | null {
  const words = describeCut(cutFrom);
  return words === null ? null : { style: 'trouble status-cut', labels: [words, 'cut'], title: `Network: ${words}` };
}

export function slowLook(slowTo: readonly string[] | 'all'): Look | null {
  const words = describeSlowness(slowTo);
  return words === null ? null : { style: 'trouble status-slow', labels: [words, 'slow'], title: `Network: ${words}` };
}

export const IN_ZOOKEEPER: Look = {
  style: 'controller',
  labels: ['Kafka 0.8: each member rebalances by itself', 'Kafka 0.8', '0.8'],
  title: 'A group in ZooKeeper, without a coordinator',
};

export const BACKING_OFF: Look = {
  style: 'contested',
  labels: ['conflict: backs off', 'conflict'],
  title: 'Another consumer still owns part of its share',
};

export const GAVE_UP: Look = {
  style: 'trouble',
  labels: ['gave up rebalancing', 'gave up'],
  title: 'It gave up rebalancing, and reads nothing',
};

export const TRANSACTION_WORDS: Record<TransactionStateName, string> = {
  Empty: 'no txn yet',
  Ongoing: 'txn open',
  PrepareCommit: 'committing',
  PrepareAbort: 'aborting',
  CompleteCommit: 'committed',
  CompleteAbort: 'aborted',
};

export function transactionLook(state: TransactionStateName): Look {
  const outcome = state === 'Ongoing' ? 'open' : state.endsWith('Commit') ? 'commit' : 'abort';
  const style = state === 'Empty' ? 'controller' : `owner transaction-${outcome}`;
  return { style, labels: [state, TRANSACTION_WORDS[state]], title: state };
}

export const TIMER_NAMES: Record<TimerKind, string> = {
  session: 'session',
  poll: 'poll interval',
  rebalance: 'rebalance timeout',
  initialDelay: 'initial delay',
  zookeeperSession: 'ZooKeeper session',
  transaction: 'transaction timeout',
  brokerSession: 'broker session',
  quorumFetch: 'fetch timeout',
  checkQuorum: 'quorum check',
};

export function expiredLook(kind: TimerKind, lengthMs: number): Look {
  const [name, length] = [TIMER_NAMES[kind], formatDuration(lengthMs)];
  const [title, short] = [`${name} ran out after ${length}`, `${name} ${length}`];
  if (kind === 'initialDelay') return { style: 'expired planned', labels: [short], title: short };
  return { style: 'expired', labels: [title, short], title };
}

/** Such as `31/45 s`. It rounds down, so a timer does not look full before its time. */
export function timerProgress({ startMs, lengthMs }: Pick<PanelTimer, 'startMs' | 'lengthMs'>, nowMs: number): string {
  const [unitMs, unit] = lengthMs > 3_600_000 ? [60_000, 'min'] : [1000, 's'];
  const decimals = lengthMs < 10_000 ? 1 : 0;
  const elapsed = Math.floor((Math.min(nowMs - startMs, lengthMs) * 10 ** decimals) / unitMs) / 10 ** decimals;
  return `${elapsed.toFixed(decimals)}/${Number((lengthMs / unitMs).toFixed(1))} ${unit}`;
}
