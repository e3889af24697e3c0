import { serverName, type VoterRole } from '../../../model/quorum';
import type { QuorumEventTypes } from '../../../model/quorum-events';
import { ErrorCode } from '../../../protocol';
import type { Settings } from '../../../settings';
import type { EpochEnd } from '../../log/epoch-cache';
import type { Process } from '../../sim/process';
import { Backoff } from '../backoff';
import { MetadataImage } from '../image';
import type { RaftResponse } from '../messages';
import type { QuorumWatch } from '../watch';
import { LogFetcher } from './fetcher';
import { RaftLeader } from './leader';
import { MetadataLog, type MetadataBatch, type Snapshot } from './metadata-log';
import { Voter } from './voter';

/** What a node keeps on disk: the `quorum-state` file, and its copy of the log. */
export class RaftDisk {
  epoch = 0;
  leader: number | null = null;
  votedFor: number | null = null;
  readonly log = new MetadataLog();
}

/** What every node of the quorum is started with. */
export interface RaftSetup {
  readonly voters: readonly number[];
  readonly settings: Settings<'broker'>;
  readonly watch: QuorumWatch;
}

export interface RaftListener {
  onRoleChange(): void;
  /** The image has taken these batches or, without any, has been replaced by a snapshot's. */
  onCommit(batches?: readonly MetadataBatch[]): void;
}

/** One node's part in the quorum: its epoch, its role, and the committed image. A broker only observes. */
export class RaftReplica {
  role: VoterRole = 'Unattached';
  image: MetadataImage;
  /** Set while it is the Leader. */
  leadership: RaftLeader | undefined;
  readonly fetcher = new LogFetcher(this);
  /** Absent on a broker. */
  readonly voter: Voter | undefined;
  /** For Raft's own requests. */
  readonly backoff: Backoff;

  constructor(
    readonly process: Process,
    readonly id: number,
    readonly disk: RaftDisk,
    readonly setup: RaftSetup,
    private readonly listener: RaftListener,
  ) {
    // The high watermark is not stored, so only the snapshot is known to be committed.
    this.image = disk.log.snapshot?.image.copy() ?? new MetadataImage();
    disk.log.highWatermark = this.image.endOffset;
    this.backoff = new Backoff(process.sim, setup.settings['controller.quorum.retry.backoff.ms']);
    this.voter = setup.voters.includes(id) ? new Voter(this) : undefined;
  }

  get logEnd(): EpochEnd {
    return { epoch: this.disk.log.lastEpoch, endOffset: this.disk.log.endOffset };
  }

  get otherVoters(): number[] {
    return this.setup.voters.filter((id) => id !== this.id);
  }

  get majority(): number {
    return Math.floor(this.setup.voters.length / 2) + 1;
  }

  /** Takes up the role that its disk implies. A leader cannot simply go on: it has forgotten its followers. */
  start(): void {
    const { leader, votedFor } = this.disk;
    if (leader === this.id) this.resign('restart');
    else if (leader !== null) this.become('Follower');
    else this.become(votedFor === this.id ? 'Candidate' : 'Unattached');
  }

  /** It has had an answer from the leader, or is the leader. */
  inTouch(): void {
    this.backoff.reset();
    this.voter?.onContact();
  }

  response(errorCode: number = ErrorCode.NONE): RaftResponse {
    return { errorCode, epoch: this.disk.epoch, leaderId: this.disk.leader };
  }

  /** Takes in the epoch and leader that a message names, and gives whether they were news. */
  learn({ epoch, leaderId }: Pick<RaftResponse, 'epoch' | 'leaderId'>): boolean {
    const { disk, process } = this;
    if (epoch < disk.epoch || (epoch === disk.epoch && (leaderId === null || disk.leader !== null))) return false;
    process.sim.cause = this.setup.watch.electionOf(epoch) ?? process.sim.cause;
    if (this.leadership) this.reportResignation('newer-epoch');
    this.enter(epoch);
    disk.leader = leaderId;
    if (leaderId !== null)
      process.sim.record({ type: 'quorumLeaderFound', node: process.name, leader: serverName(leaderId), epoch });
    this.become(leaderId === null ? 'Unattached' : 'Follower');
    return true;
  }

  /** A new epoch has no leader yet, and no vote. */
  enter(epoch: number): void {
    if (epoch > this.disk.epoch) Object.assign(this.disk, { epoch, leader: null, votedFor: null });
  }

  become(role: Exclude<VoterRole, 'Leader'>): void {
    const { leadership, role: previous } = this;
    this.role = role;
    this.leadership = undefined;
    leadership?.close();
    this.fetcher.restart();
    this.voter?.onRoleChange(previous);
    this.listener.onRoleChange();
  }

  lead(votes: readonly number[]): void {
    const { disk, process, id } = this;
    this.role = 'Leader';
    disk.leader = id;
    const event = { node: process.name, epoch: disk.epoch, votes: votes.map(serverName) };
    process.sim.record({ type: 'quorumLeaderElected', ...event });
    this.setup.watch.onElected(id, disk);
    this.inTouch();
    this.voter?.onRoleChange('Candidate');
    this.leadership = new RaftLeader(this);
    this.leadership.begin(votes);
    this.listener.onRoleChange();
  }

  resign(why: QuorumEventTypes['quorumLeaderResigned']['why'], timeoutMs: number | null = null): void {
    const successors = this.leadership?.successors() ?? [];
    this.reportResignation(why, timeoutMs);
    this.become('Resigned');
    this.voter?.announceEnd(successors);
  }

  /** Applies what lies below the new high watermark. */
  commit(highWatermark: number): void {
    const { log } = this.disk;
    if (highWatermark <= log.highWatermark) return;
    const batches = log.read(log.highWatermark, highWatermark);
    log.highWatermark = highWatermark;
    if (this.leadership) this.setup.watch.onCommit(batches);
    for (const { changes, logged } of batches)
      changes.forEach((change, index) => this.image.apply(change, logged[index]?.event));
    log.trim(this.image);
    this.listener.onCommit(batches);
  }

  load(snapshot: Snapshot): void {
    const { process } = this;
    this.disk.log.restartFrom(snapshot);
    this.image = snapshot.image.copy();
    process.sim.record({ type: 'snapshotFetched', node: process.name, endOffset: this.image.endOffset });
    this.listener.onCommit();
  }

  private reportResignation(
    why: QuorumEventTypes['quorumLeaderResigned']['why'],
    timeoutMs: number | null = null,
  ): void {
    const { process, disk } = this;
    process.sim.record({ type: 'quorumLeaderResigned', node: process.name, epoch: disk.epoch, why, timeoutMs });
    this.setup.watch.onResigned(disk.epoch);
  }
}
