import { serverName } from '../../../model/quorum';
import { ErrorCode } from '../../../protocol';
import { getOrCreate } from '../../collections';
import type { Call } from '../../sim/call';
import { exchange } from '../../sim/exchange';
import { spawn, type Flow } from '../../sim/flow';
import type { LongPoll } from '../../sim/long-poll';
import { Raft, type LogFetchRequest, type LogFetchResponse } from '../messages';
import { Deadline } from './deadline';
import type { Change } from './metadata-log';
import type { RaftReplica } from './replica';

const MAX_FETCH_WAIT_MS = 500;
const CHECK_QUORUM_FACTOR = 1.5;

export type FetchCall = Call<LogFetchRequest, LogFetchResponse>;

/** What the leader knows of a voter or an observer. It learns all of it from that node's fetches. */
export interface Progress {
  endOffset: number;
  lastFetchMs: number | undefined;
  lastCaughtUpMs: number | undefined;
  /** Its latest fetch that has been held. */
  call?: FetchCall;
}

/** Answers a Fetch or a FetchSnapshot, which only the leader of the sender's epoch can do. */
export function serveFetch(replica: RaftReplica, call: FetchCall): void {
  const { leadership, disk } = replica;
  const { epoch } = call.request;
  if (leadership && epoch === disk.epoch) return leadership.onFetch(call);
  const otherEpoch = epoch < disk.epoch ? ErrorCode.FENCED_LEADER_EPOCH : ErrorCode.UNKNOWN_LEADER_EPOCH;
  call.reply(replica.response(epoch === disk.epoch ? ErrorCode.NOT_LEADER_OR_FOLLOWER : otherEpoch));
}

/** One epoch of one leader. It pushes nothing: the others fetch, and their fetches tell it what is committed. */
export class RaftLeader {
  /** Runs out when too few voters have fetched. */
  readonly checkQuorum: Deadline;
  private readonly progress = new Map<number, Progress>();
  private readonly held = new Set<FetchCall>();
  /** By voter: when to tell it again who leads. */
  private readonly reminders = new Map<number, Deadline>();
  private readonly epochStartOffset: number;
  private readonly sinceMs: number;
  private readonly fetchTimeoutMs: number;
  readonly electedBy: number | null;

  constructor(private readonly replica: RaftReplica) {
    const { process, id: owner, disk, setup } = replica;
    this.epochStartOffset = disk.log.endOffset;
    this.sinceMs = process.sim.nowMs;
    this.electedBy = process.sim.cause;
    this.fetchTimeoutMs = setup.settings['controller.quorum.fetch.timeout.ms'];
    this.checkQuorum = new Deadline(process, { owner, about: owner }, () => this.onCheckQuorum());
    for (const id of replica.otherVoters)
      this.reminders.set(id, new Deadline(process, { owner, about: id }, () => this.remind(id)));
  }

  /** Whether a record of its own epoch is committed. Until then it cannot know that the earlier ones are. */
  get isEstablished(): boolean {
    return this.replica.disk.log.highWatermark > this.epochStartOffset;
  }

  get checkQuorumMs(): number {
    return Math.max(1, Math.floor(CHECK_QUORUM_FACTOR * this.fetchTimeoutMs));
  }

  begin(grantingVoters: readonly number[]): void {
    const { id: leaderId, setup, otherVoters } = this.replica;
    for (const id of otherVoters) this.remind(id);
    this.watchQuorum();
    this.append([{ type: 'LeaderChangeMessage', fields: { leaderId, voters: setup.voters, grantingVoters } }]);
  }

  close(): void {
    this.answerHeld();
    for (const deadline of [this.checkQuorum, ...this.reminders.values()]) deadline.setAt(Infinity);
  }

  append(changes: readonly Change[]): void {
    const { disk, process } = this.replica;
    const { epoch, log } = disk;
    const { cause, nowMs: timeMs } = process.sim;
    const baseOffset = log.endOffset;
    const logged = changes.map(({ type, fields, topic = null }, index) => {
      return { offset: baseOffset + index, epoch, timeMs, type, fields, topic, event: cause };
    });
    this.wakeHeld();
    log.append([{ baseOffset, epoch, changes, cause, logged }]);
    this.replica.setup.watch.onAppend();
    if (!this.advanceHighWatermark()) this.answerHeld();
  }

  /** By node id, as of this moment. */
  replicas(): ReadonlyMap<number, Progress> {
    this.wakeHeld();
    return this.progress;
  }

  successors(): number[] {
    return this.replica.otherVoters.sort((a, b) => this.of(b).endOffset - this.of(a).endOffset);
  }

  onFetch(call: FetchCall): void {
    const { replica } = this;
    const { replicaId, logEnd } = call.request;
    const progress = this.of(replicaId);
    if (call.name === Raft.Fetch.name && replica.disk.log.compare(logEnd) === 'matches') {
      progress.endOffset = logEnd.endOffset;
      this.advanceHighWatermark();
    }
    this.fetchedAt(replicaId, replica.process.sim.nowMs);
    if (!this.tryAnswer(call)) this.hold(call, progress);
  }

  private of(id: number): Progress {
    return getOrCreate(this.progress, id, () => ({ endOffset: -1, lastFetchMs: undefined, lastCaughtUpMs: undefined }));
  }

  private fetchedAt(id: number, atMs: number): void {
    const progress = this.of(id);
    progress.lastFetchMs = atMs;
    if (progress.endOffset >= this.replica.disk.log.endOffset) progress.lastCaughtUpMs = atMs;
    if (!this.reminders.has(id)) return;
    this.reminders.get(id)?.setAt(atMs + this.reminderMs);
    this.watchQuorum();
  }

  private get reminderMs(): number {
    return Math.max(1, Math.floor(this.fetchTimeoutMs / 2));
  }

  private tryAnswer(call: FetchCall): boolean {
    const { replica } = this;
    const { log } = replica.disk;
    const { logEnd, highWatermark: known } = call.request;
    const highWatermark = this.isEstablished ? log.highWatermark : -1;
    const match = log.compare(logEnd);
    let news: Partial<LogFetchResponse>;
    if (call.name === Raft.FetchSnapshot.name) news = { snapshot: log.snapshot };
    else if (match === 'too-old') news = { needsSnapshot: true };
    else if (match !== 'matches') news = { divergingEpoch: match };
    else if (logEnd.endOffset === log.endOffset && highWatermark <= known) return false;
    else news = { batches: log.read(logEnd.endOffset), highWatermark };
    call.reply({ ...replica.response(), ...news });
    return true;
  }

  private hold(call: FetchCall, progress: Progress): void {
    const empty = this.replica.response();
    const release = (): LogFetchResponse => {
      this.held.delete(call);
      return empty;
    };
    const poll: LongPoll = {
      call,
      waitMs: MAX_FETCH_WAIT_MS,
      expire: () => call.reply(release()),
      renewed: (arrivedMs) => this.fetchedAt(call.request.replicaId, arrivedMs),
      release,
      repeat: () => serveFetch(this.replica, call),
    };
    this.held.add(call);
    progress.call = call;
    // Only then does each round come in time for every deadline, at both ends.
    call.connection.hold(poll, MAX_FETCH_WAIT_MS + 2 * call.connection.latencyMs < this.reminderMs);
  }

  private wakeHeld(): void {
    for (const { connection } of [...this.held]) connection.wake();
  }

  private answerHeld(): void {
    const { replica } = this;
    this.wakeHeld();
    for (const call of [...this.held]) {
      if (replica.leadership !== this) serveFetch(replica, call);
      else if (!this.tryAnswer(call)) continue;
      this.held.delete(call);
    }
  }

  /** It moves to where a majority's logs end, but never within an earlier epoch: those records could still be lost. */
  private advanceHighWatermark(): boolean {
    const { disk, otherVoters, majority } = this.replica;
    const ends = [disk.log.endOffset, ...otherVoters.map((id) => this.of(id).endOffset)].sort((a, b) => b - a);
    const reached = ends[majority - 1] ?? -1;
    if (reached <= Math.max(this.epochStartOffset, disk.log.highWatermark)) return false;
    this.replica.commit(reached);
    this.answerHeld();
    return true;
  }

  /** Infinity for a voter whose fetches go on arriving unseen. */
  private heardFromMs(id: number): number {
    const { call, lastFetchMs } = this.of(id);
    return call?.connection.idle ? Infinity : (lastFetchMs ?? this.sinceMs);
  }

  /** The voters that would make the freshest majority with the leader, the one that has been silent longest last. */
  private supporters(): number[] {
    const { otherVoters, majority } = this.replica;
    return otherVoters.sort((a, b) => this.heardFromMs(b) - this.heardFromMs(a) || a - b).slice(0, majority - 1);
  }

  private get quorumDueMs(): number {
    const weakest = this.supporters().at(-1);
    return weakest === undefined ? Infinity : this.heardFromMs(weakest) + this.checkQuorumMs;
  }

  private watchQuorum(): void {
    this.checkQuorum.setAt(this.quorumDueMs);
  }

  private onCheckQuorum(): void {
    const { process, id } = this.replica;
    const { sim } = process;
    if (this.quorumDueMs > sim.nowMs) return this.watchQuorum();
    const weakest = this.supporters().at(-1) ?? id;
    const silence = sim.network.silencedBy(serverName(weakest), process.name, this.heardFromMs(weakest));
    sim.cause = silence ?? process.host.statusEvent;
    this.replica.resign('no-majority', this.checkQuorumMs);
  }

  private remind(id: number): void {
    if (this.heardFromMs(id) === Infinity) return;
    this.reminders.get(id)?.setAt(this.replica.process.sim.nowMs + this.reminderMs);
    spawn(this.announceTo(id));
  }

  private *announceTo(id: number): Flow {
    const { replica } = this;
    const { process, disk } = replica;
    process.sim.cause = this.electedBy;
    const request = { replicaId: replica.id, epoch: disk.epoch };
    const response = yield* exchange(process, serverName(id), Raft.BeginQuorumEpoch, request, this.reminderMs);
    if (response) replica.learn(response);
  }
}
