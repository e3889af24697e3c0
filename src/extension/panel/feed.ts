import type { Cluster } from '../../engine/cluster';
import type { RunningTimer, SentMessage, TrafficRun } from '../../model/activity';
import type { LabEvent } from '../../model/events';
import { isTelling, messageKey, type Frame, type Origin, type PanelTimer } from '../../model/panel-messages';
import type { ClusterState, Rebalance } from '../../model/state';
import type { Accounts } from '../../model/why-messages';
import { waitOf } from '../../model/why/wait';
import { topologyOf } from './topology';

/** A long history goes in pieces, so that no frame keeps the extension host busy for long. */
const EVENTS_PER_FRAME = 4000;
/** More than this could not be told apart on screen. */
const MESSAGES_PER_FRAME = 80;
/** A healthy timer is only a hint, which a large cluster does without. */
const ALL_TIMERS = 24;

type Changes = Pick<Frame, 'origin' | 'topology' | 'timers' | 'events' | 'traffic' | 'messages'> & Accounts;

const NO_ACCOUNTS: Accounts = { rebalances: [], waits: [], lag: [] };

/** Remembers what one page has been told about one cluster, and gives the rest. */
export class Feed {
  private first = true;
  private nextEventId = 0;
  private trafficFromMs = 0;
  private lagFromMs = 0;
  private readonly sentRebalances = new WeakSet<Rebalance>();
  private topologyJson = '';
  private readonly messages = new Map<string, SentMessage>();

  constructor(readonly cluster: Cluster) {}

  /** Whether some of the history is still to be sent. */
  get behind(): boolean {
    return this.nextEventId < this.cluster.sim.history.nextEventId;
  }

  /** Watching messages slows the engine, so it is on only while someone looks. */
  watchMessages(watching: boolean): void {
    this.cluster.sim.network.onMessage = watching
      ? (message) => void this.messages.set(messageKey(message), message)
      : undefined;
  }

  /** The state and the timers may be those of a past moment. The history always reaches to the present. */
  next(state: ClusterState, timers = this.cluster.timers()): Changes {
    const { first, cluster } = this;
    const { history } = cluster.sim;
    const events = history.eventsFrom(this.nextEventId).slice(0, EVENTS_PER_FRAME);
    const topology = topologyOf(state);
    const topologyJson = JSON.stringify(topology);
    this.nextEventId = (events.at(-1)?.id ?? history.nextEventId - 1) + 1;
    const changes = {
      origin: first ? originOf(state.timeMs === cluster.nowMs ? state : cluster.state(), history.events) : null,
      topology: topologyJson === this.topologyJson ? null : topology,
      events,
      // These belong on lanes, which the page knows only from the events.
      timers: this.behind ? [] : timersOf(cluster, timers),
      traffic: this.behind ? [] : this.takeTraffic(),
      ...(this.behind ? NO_ACCOUNTS : this.takeAccounts(state, timers)),
      messages: this.takeMessages(),
    };
    this.first = false;
    this.topologyJson = topologyJson;
    return changes;
  }

  private takeAccounts(state: ClusterState, timers: readonly RunningTimer[]): Accounts {
    const { sim, ledger, groupWatch } = this.cluster.nodes;
    const rebalances = [...groupWatch.groups.keys()].flatMap((group) =>
      sim.history.costs
        .group(group)
        .rebalances.filter((rebalance) => !this.sentRebalances.has(rebalance))
        .map((rebalance) => ({ group, rebalance })),
    );
    for (const { rebalance } of rebalances) this.sentRebalances.add(rebalance);
    const lag = ledger.lag.since(this.lagFromMs);
    this.lagFromMs = ledger.lag.latestMs;
    const waits = Object.entries(state.groups).flatMap(([name, group]) => waitOf(name, group, timers) ?? []);
    return { rebalances, waits, lag };
  }

  private takeTraffic(): TrafficRun[] {
    const grown = this.cluster.sim.history.traffic.filter(({ lastMs }) => lastMs >= this.trafficFromMs);
    this.trafficFromMs = this.cluster.nowMs;
    return grown.map((run) => ({ ...run }));
  }

  private takeMessages(): SentMessage[] {
    const byTime = (a: SentMessage, b: SentMessage): number => a.timeMs - b.timeMs;
    const rank = (message: SentMessage): number => Number(isTelling(message) || !message.arrives);
    const messages = [...this.messages.values()].sort((a, b) => rank(a) - rank(b) || byTime(a, b));
    this.messages.clear();
    return messages.slice(-MESSAGES_PER_FRAME).sort(byTime);
  }
}

/** Works back from the present. A topic that has grown since is taken at its present size. */
function originOf(state: ClusterState, events: readonly LabEvent[]): Origin {
  const registered = new Map(
    Object.entries(state.brokers).map(([id, broker]) => [`/brokers/ids/${id}`, broker.registered]),
  );
  const topics = new Map(Object.entries(state.topics).map(([topic, { partitions }]) => [topic, partitions.length]));
  for (const event of events.toReversed()) {
    if (event.type === 'brokerRegistered') registered.set(`/brokers/ids/${event.broker}`, false);
    else if (event.type === 'ephemeralDeleted') registered.set(event.path, true);
    else if (event.type === 'topicCreated') topics.delete(event.topic);
  }
  return {
    timeMs: events[0]?.timeMs ?? 0,
    brokers: Object.keys(state.brokers).map((id) => ({
      id: Number(id),
      registered: registered.get(`/brokers/ids/${id}`) ?? false,
    })),
    topics: [...topics].map(([topic, partitions]) => ({ topic, partitions })),
  };
}

function timersOf(cluster: Cluster, running: readonly RunningTimer[]): PanelTimer[] {
  const timers = running.filter(({ kind, neglected }) => neglected || kind !== 'poll');
  const sessions = [...(cluster.nodes.zooKeeper?.program?.sessions.values() ?? [])];
  return timers
    .filter(({ neglected }) => neglected || timers.length <= ALL_TIMERS)
    .map((timer) => {
      const session = timer.kind === 'zookeeperSession' ? sessions.find(({ node }) => node === timer.node) : undefined;
      return { ...timer, lengthMs: session?.timeoutMs ?? timer.dueMs - timer.startMs };
    });
}
