import { serverName, type VoterRole } from '../../../model/quorum';
import type { QuorumEventTypes } from '../../../model/quorum-events';
import { ErrorCode } from '../../../protocol';
import type { Rpc } from '../../sim/call';
import { exchange } from '../../sim/exchange';
import { spawn, type Flow } from '../../sim/flow';
import {
  Raft,
  type EndEpochRequest,
  type RaftRequest,
  type RaftResponse,
  type VoteRequest,
  type VoteResponse,
} from '../messages';
import { Deadline } from './deadline';
import type { RaftReplica } from './replica';

type Trigger = QuorumEventTypes['electionStarted']['trigger'];
type Refusal = QuorumEventTypes['voteCast']['refusal'];

/** A controller's part in elections. Pre-votes come first, so a voter that is cut off cannot unseat a good leader. */
export class Voter {
  /** The fetch timeout of a Follower; the election timeout in the other roles but Leader. */
  readonly deadline: Deadline;
  /** A controller that is shutting down stands for nothing. */
  retiring = false;
  private timeoutMs = 0;
  /** Rises with each change of role, which ends whatever the last role was asking. */
  private turn = 0;
  private hasFetched = false;
  private toldOfEnd = false;
  private outvoted = false;
  private lastContactMs = 0;
  /** What has been recorded of an election that goes on in vain. */
  private lastCampaign: { epoch: number; event: number | null } | undefined;
  private readonly lastAnswers = new Map<number, string>();

  constructor(private readonly replica: RaftReplica) {
    this.deadline = new Deadline(replica.process, { owner: replica.id, about: 0 }, () => this.onDeadline());
  }

  onRoleChange(previous: VoterRole): void {
    const { role, process, setup } = this.replica;
    const { sim } = process;
    // Otherwise a candidate that can never win would keep putting off the elections of those that could.
    const keepsTimer = role === 'Unattached' && previous !== 'Follower' && previous !== 'Leader' && !this.outvoted;
    const isFirst = this.turn++ === 0;
    this.hasFetched = this.toldOfEnd = this.outvoted = false;
    if (role === 'Leader') this.deadline.setAt(Infinity);
    else if (role === 'Follower') this.wait(setup.settings['controller.quorum.fetch.timeout.ms']);
    else if (isFirst && setup.voters.length === 1) this.wait(0);
    else if (isFirst && sim.booting && this.replica.id === setup.voters[0]) this.wait(0);
    else if (isFirst || !keepsTimer) this.waitAtRandom();
    else if (this.deadline.dueMs === Infinity) this.deadline.setAt(sim.nowMs);
    if (role === 'Prospective' || role === 'Candidate') this.campaign(role === 'Prospective');
  }

  onContact(): void {
    this.lastCampaign = undefined;
  }

  onFetched(atMs: number): void {
    this.hasFetched = true;
    this.toldOfEnd = false;
    this.lastContactMs = atMs;
    this.timeoutMs = this.replica.setup.settings['controller.quorum.fetch.timeout.ms'];
    this.deadline.setAt(atMs + Math.max(1, this.timeoutMs));
  }

  onVote({ replicaId, epoch, logEnd, preVote }: VoteRequest): VoteResponse {
    const { replica } = this;
    const { disk, process } = replica;
    if (epoch < disk.epoch) return { ...replica.response(ErrorCode.FENCED_LEADER_EPOCH), granted: false };
    const { cause } = process.sim;
    replica.learn({ epoch, leaderId: null });
    const own = replica.logEnd;
    const isBehind = (logEnd.epoch - own.epoch || logEnd.endOffset - own.endOffset) < 0;
    const refusal = this.objection(replicaId, preVote) ?? (isBehind ? 'log-behind' : null);
    if (refusal === null && !preVote && disk.votedFor === null) {
      disk.votedFor = replicaId;
      this.waitAtRandom();
    }
    const answer = [cause, epoch, preVote, refusal].join();
    if (this.lastAnswers.get(replicaId) !== answer) {
      const event = { node: process.name, candidate: serverName(replicaId), epoch, preVote, refusal };
      process.sim.record({ type: 'voteCast', ...event }, cause);
      this.lastAnswers.set(replicaId, answer);
    }
    return { ...replica.response(), granted: refusal === null };
  }

  onBeginEpoch({ replicaId, epoch }: RaftRequest): RaftResponse {
    const { replica } = this;
    if (epoch < replica.disk.epoch) return replica.response(ErrorCode.FENCED_LEADER_EPOCH);
    replica.learn({ epoch, leaderId: replicaId });
    return replica.response();
  }

  /** The successor with the longest log stands at once, and each later one waits longer. */
  onEndEpoch(request: EndEpochRequest): RaftResponse {
    const { replica } = this;
    const { successors } = request;
    const response = this.onBeginEpoch(request);
    if (response.errorCode !== ErrorCode.NONE || replica.role !== 'Follower') return response;
    const longestMs = replica.setup.settings['controller.quorum.election.backoff.max.ms'];
    const place = successors.indexOf(replica.id);
    this.toldOfEnd = true;
    this.deadline.setAt(Infinity);
    this.wait(place < 0 ? longestMs : place === 0 ? 0 : longestMs >> (successors.length - place));
    return response;
  }

  announceEnd(successors: readonly number[]): void {
    const { id: replicaId, disk, otherVoters } = this.replica;
    const request = { replicaId, epoch: disk.epoch, successors };
    for (const id of otherVoters) spawn(this.ask(id, Raft.EndQuorumEpoch, request));
  }

  private objection(candidate: number, preVote: boolean): Refusal {
    const { role, disk } = this.replica;
    if (preVote) return role === 'Leader' || (role === 'Follower' && this.hasFetched) ? 'has-leader' : null;
    if (disk.leader !== null) return 'has-leader';
    return disk.votedFor === null || disk.votedFor === candidate ? null : 'already-voted';
  }

  private wait(timeoutMs: number): void {
    this.timeoutMs = timeoutMs;
    this.deadline.setAt(this.replica.process.sim.nowMs + timeoutMs);
  }

  private waitAtRandom(): void {
    const { process, setup } = this.replica;
    const leastMs = Math.max(1, setup.settings['controller.quorum.election.timeout.ms']);
    this.wait(process.random.int(leastMs, 2 * leastMs - 1));
  }

  private onDeadline(): void {
    const { replica } = this;
    const { role, disk, process } = replica;
    if (this.retiring || replica.fetcher.idle) return;
    if (role === 'Prospective') return this.giveUp();
    if (role === 'Resigned') {
      replica.enter(disk.epoch + 1);
      return replica.become('Unattached');
    }
    const isSilence = role === 'Follower' && !this.toldOfEnd;
    if (isSilence) process.sim.cause = this.silence();
    const trigger = isSilence ? 'fetch-timeout' : role === 'Follower' ? 'leader-resigned' : 'election-timeout';
    if (this.lastCampaign?.epoch === disk.epoch) process.sim.cause = this.lastCampaign.event;
    else this.lastCampaign = { epoch: disk.epoch, event: this.report(trigger) };
    replica.become('Prospective');
  }

  /** The event that kept the leader's answers away, which may be this node's own freeze or crash. */
  private silence(): number | null {
    const { process, disk, id } = this.replica;
    const { network } = process.sim;
    const leader = serverName(disk.leader ?? id);
    return network.silencedBy(leader, process.name, this.lastContactMs) ?? process.host.statusEvent;
  }

  private report(trigger: Trigger): number | null {
    const { process, disk } = this.replica;
    const timeoutMs = trigger.endsWith('timeout') ? this.timeoutMs : null;
    const event = { node: process.name, epoch: disk.epoch, preVote: trigger !== 'pre-vote-won', trigger, timeoutMs };
    return process.sim.record({ type: 'electionStarted', ...event });
  }

  private giveUp(): void {
    this.replica.become(this.replica.disk.leader === null ? 'Unattached' : 'Follower');
  }

  private campaign(preVote: boolean): void {
    const { replica } = this;
    const { id: replicaId, disk, logEnd, otherVoters, majority } = replica;
    const votes = [replicaId];
    let undecided = otherVoters.length;
    if (majority === 1) return this.win(votes, preVote);
    for (const id of otherVoters) {
      spawn(this.ask(id, Raft.Vote, { replicaId, epoch: disk.epoch, logEnd, preVote }), (response) => {
        if (!response) return;
        undecided--;
        if (response.granted) votes.push(id);
        if (votes.length >= majority) return this.win(votes, preVote);
        if (!preVote || votes.length + undecided >= majority) return;
        this.outvoted = true;
        this.giveUp();
      });
    }
  }

  private win(votes: readonly number[], preVote: boolean): void {
    const { replica } = this;
    if (!preVote) return replica.lead(votes.toSorted((a, b) => a - b));
    replica.enter(replica.disk.epoch + 1);
    replica.disk.votedFor = replica.id;
    this.report('pre-vote-won');
    replica.become('Candidate');
  }

  /** Asks until the voter answers. Gives nothing if this node's role has changed by then, or changes over the answer. */
  private *ask<Request, Response extends RaftResponse>(
    id: number,
    rpc: Rpc<Request, Response>,
    request: Request,
  ): Flow<Response | undefined> {
    const { replica, turn } = this;
    const { process, setup } = replica;
    const { cause } = process.sim;
    const timeoutMs = Math.max(1, setup.settings['controller.quorum.request.timeout.ms']);
    for (; this.turn === turn; yield* process.sleep(replica.backoff.nextMs())) {
      process.sim.cause = cause;
      const response = yield* exchange(process, serverName(id), rpc, request, timeoutMs);
      if (response) return this.turn !== turn || replica.learn(response) ? undefined : response;
    }
    return undefined;
  }
}
