import { brokerName, partitionName } from '../../model/names';
import { Batch, ErrorCode, type AlterPartitionRequestBrokerState } from '../../protocol';
import { NO_LEADER } from '../controller/leadership';
import { silentReplica } from '../ledger/blame';
import type { Log } from '../log/log';
import { Waiters } from '../sim/waiters';
import type { Broker } from './broker';
import { Follower } from './follower';

export type PartitionChange = 'append' | 'highWatermark' | 'other';

export interface PartitionWatcher {
  onChange(change: PartitionChange): void;
}

/** A partition as the controller has stored it. */
export interface PartitionTerms {
  readonly leader: number;
  readonly leaderEpoch: number;
  readonly partitionEpoch: number;
  readonly isr: readonly number[];
  readonly replicas: readonly number[];
}

/** An ISR that the leader has asked the controller for. */
export interface IsrProposal {
  readonly isr: readonly number[];
  /** The same, each with the broker epoch that the leader knows it by. */
  readonly members: readonly AlterPartitionRequestBrokerState[];
  readonly leaderEpoch: number;
  readonly partitionEpoch: number;
}

/** One broker's replica of a partition, and its role: while it leads, the ISR and the high watermark are its to keep. */
export class Partition {
  readonly name: string;
  leaderId = NO_LEADER;
  leaderEpoch = -1;
  epochStartOffset = 0;
  /** Only a leader knows the ISR and its followers. */
  isr: readonly number[] = [];
  followers: Follower[] = [];
  proposal: IsrProposal | undefined;
  readonly watchers = new Set<PartitionWatcher>();
  readonly waiters: Waiters;
  private partitionEpoch = -1;

  constructor(
    private readonly broker: Broker,
    readonly topic: string,
    readonly index: number,
    readonly log: Log,
  ) {
    this.name = partitionName(topic, index);
    this.waiters = new Waiters(broker.process);
  }

  get isLeader(): boolean {
    return this.leaderId === this.broker.id;
  }

  get isUnderMinIsr(): boolean {
    return this.isr.length < this.minIsr;
  }

  private get minIsr(): number {
    return Math.min(this.log.settings['min.insync.replicas'], this.followers.length + 1);
  }

  /** The error for a request that names this leader epoch; a negative one is not checked. */
  refusal(currentLeaderEpoch: number, needsLeader: boolean): number {
    if (currentLeaderEpoch >= 0 && currentLeaderEpoch !== this.leaderEpoch) {
      return currentLeaderEpoch < this.leaderEpoch ? ErrorCode.FENCED_LEADER_EPOCH : ErrorCode.UNKNOWN_LEADER_EPOCH;
    }
    return needsLeader && !this.isLeader ? ErrorCode.NOT_LEADER_OR_FOLLOWER : ErrorCode.NONE;
  }

  /** Takes the role that the controller gave it for a new leader epoch. */
  assume(state: PartitionTerms): void {
    const { log, broker, followers } = this;
    this.leaderId = state.leader;
    this.leaderEpoch = state.leaderEpoch;
    this.partitionEpoch = state.partitionEpoch;
    this.proposal = undefined;
    this.isr = this.isLeader ? state.isr : [];
    this.followers = (this.isLeader ? state.replicas : [])
      .filter((id) => id !== broker.id)
      .map((id) => {
        const known = followers.find((follower) => follower.id === id);
        return Follower.atNewEpoch(id, known, state.isr.includes(id), log.endOffset, broker.sim.nowMs);
      });
    if (this.isLeader) {
      this.epochStartOffset = log.endOffset;
      log.epochs.assign(state.leaderEpoch, log.endOffset);
      broker.world.ledger.onLeader(this.topic, this.index, log, state.leaderEpoch);
      this.advanceHighWatermark();
    }
    this.changed('other');
  }

  /** In KRaft mode the controller changes the ISR and adds replicas within a leader epoch too. */
  update({ partitionEpoch, isr, replicas }: PartitionTerms): void {
    if (!this.isLeader || partitionEpoch <= this.partitionEpoch) return;
    const { followers, broker } = this;
    this.followers = replicas
      .filter((id) => id !== broker.id)
      .map((id) => followers.find((follower) => follower.id === id) ?? new Follower(id));
    this.commitIsr(isr, partitionEpoch);
  }

  /** For a replica that is being deleted. */
  abandon(): void {
    this.leaderId = NO_LEADER;
    this.proposal = undefined;
    this.changed('other');
  }

  /** Stamps a batch that nobody else holds, appends it, and gives its base offset. */
  appendAsLeader(batch: Uint8Array): number {
    const { endOffset: offset, active } = this.log;
    Batch.stamp(batch, offset, this.leaderEpoch);
    this.log.append([batch]);
    if (this.log.active !== active)
      this.broker.sim.note({ type: 'segmentRolled', topic: this.topic, partition: this.index, baseOffset: offset });
    this.changed('append');
    this.advanceHighWatermark();
    return offset;
  }

  /** The wait of acks=all: for the high watermark to reach the offset, which takes the whole ISR. */
  awaitReplication(endOffset: number, timeoutMs: number, done: (errorCode: number) => void): void {
    this.waiters.add(
      () => !this.isLeader || this.log.highWatermark >= endOffset,
      timeoutMs,
      (ready) => {
        const { sim, process } = this.broker;
        if (!ready) sim.cause = silentReplica(sim, this.isr, process.name, sim.nowMs - timeoutMs) ?? sim.cause;
        if (!ready) done(ErrorCode.REQUEST_TIMED_OUT);
        else if (!this.isLeader) done(ErrorCode.NOT_LEADER_OR_FOLLOWER);
        else done(this.maximalIsr.length < this.minIsr ? ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND : ErrorCode.NONE);
      },
    );
  }

  /** The lowest log start among the live replicas. */
  get lowWatermark(): number {
    const live = this.followers.filter(({ id }) => this.broker.metadata.isAlive(id));
    return Math.min(this.log.startOffset, ...live.map(({ startOffset }) => startOffset));
  }

  /** A fetch from an offset says that the follower has everything before it. */
  onFollowerFetch(follower: Follower, offset: number, startOffset: number): void {
    const { log, broker } = this;
    const advanced = offset !== follower.endOffset;
    const startMoved = startOffset !== follower.startOffset;
    follower.fetched(offset, log.endOffset, broker.sim.nowMs);
    follower.startOffset = startOffset;
    const mayJoin = !this.proposal && !this.isr.includes(follower.id) && broker.mayJoinIsr(follower);
    if (mayJoin && offset >= log.highWatermark && offset >= this.epochStartOffset)
      this.propose([...this.isr, follower.id]);
    if (advanced) this.advanceHighWatermark();
    if (startMoved) this.waiters.check();
  }

  dropLaggards(): void {
    if (!this.isLeader || this.proposal) return;
    const laggards = this.followers.filter((follower) => this.isr.includes(follower.id) && !this.isCaughtUp(follower));
    if (!laggards[0]) return;
    const { sim, process } = this.broker;
    sim.cause = sim.network.silencedBy(brokerName(laggards[0].id), process.name);
    this.propose(this.isr.filter((id) => !laggards.some((follower) => follower.id === id)));
  }

  /** The controller stored the proposal. */
  commitIsr(isr: readonly number[], partitionEpoch: number): void {
    this.isr = isr;
    this.partitionEpoch = partitionEpoch;
    this.proposal = undefined;
    this.advanceHighWatermark();
    this.changed('other');
  }

  /** Tells the fetches and the operations that wait on this partition. */
  changed(change: PartitionChange): void {
    for (const watcher of this.watchers) watcher.onChange(change);
    if (change !== 'append') this.waiters.check();
  }

  /** An addition counts as soon as it is proposed, and a removal only once it is stored: either way is the safe one. */
  private get maximalIsr(): readonly number[] {
    return this.proposal && this.proposal.isr.length > this.isr.length ? this.proposal.isr : this.isr;
  }

  private isCaughtUp(follower: Follower): boolean {
    const { sim, config } = this.broker;
    return follower.isCaughtUp(this.log.endOffset, sim.nowMs, config.settings['replica.lag.time.max.ms']);
  }

  private propose(ids: readonly number[]): void {
    const { broker, followers } = this;
    // Kafka 4 keeps its ISR in a hash set, from which the ids come out in rising order.
    const isr = broker.world.mode === 'kraft' ? ids.toSorted((a, b) => a - b) : ids;
    const members = isr.map((brokerId) => ({
      brokerId,
      brokerEpoch: followers.find(({ id }) => id === brokerId)?.brokerEpoch ?? broker.epoch,
    }));
    this.proposal = { isr, members, leaderEpoch: this.leaderEpoch, partitionEpoch: this.partitionEpoch };
    broker.controllerLink.proposeIsr(this, this.proposal);
  }

  private advanceHighWatermark(): void {
    if (this.isUnderMinIsr) return;
    const { log, maximalIsr } = this;
    let lowest = log.endOffset;
    for (const follower of this.followers) {
      if (follower.endOffset >= lowest) continue;
      // Waiting for a follower that is about to join keeps the high watermark from running away from it.
      const counts =
        maximalIsr.includes(follower.id) || (this.isCaughtUp(follower) && this.broker.mayJoinIsr(follower));
      if (counts) lowest = follower.endOffset;
    }
    if (lowest <= log.highWatermark) return;
    log.highWatermark = lowest;
    this.changed('highWatermark');
  }
}
