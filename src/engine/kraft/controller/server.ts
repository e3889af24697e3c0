import type { Call } from '../../sim/call';
import type { Server } from '../../sim/connection';
import { spawn, type Flow } from '../../sim/flow';
import type { Program } from '../../sim/host';
import type { Process } from '../../sim/process';
import { ControllerChannel } from '../channel';
import { Control, NOT_ACTIVE, Raft, type EndEpochRequest, type RaftRequest, type VoteRequest } from '../messages';
import type { QuorumSetup } from '../quorum';
import { serveFetch, type FetchCall } from '../raft/leader';
import { RaftReplica, type RaftDisk, type RaftListener } from '../raft/replica';
import type { Voter } from '../raft/voter';
import { ActiveController } from './active';
import { CONTROLLER_REQUESTS } from './requests';

const SHUTDOWN_TIMEOUT_MS = 5000;
const REGISTRATION_PATIENCE_MS = 5000;

/** One start of a controller. Every one replays the committed log, so whichever is elected can take over at once. */
export class ControllerServer implements Program, Server, RaftListener {
  readonly replica: RaftReplica;
  active: ActiveController | undefined;
  private readonly voter: Voter;
  private readonly channel: ControllerChannel;

  constructor(
    private readonly process: Process,
    id: number,
    disk: RaftDisk,
    private readonly setup: QuorumSetup,
  ) {
    this.replica = new RaftReplica(process, id, disk, setup, this);
    this.voter = this.replica.voter as Voter;
    this.channel = new ControllerChannel(this.replica, REGISTRATION_PATIENCE_MS);
    process.server = this;
    this.replica.start();
    spawn(this.register());
  }

  /** A leader resigns, and stays to vote for its successor. */
  stop(): void {
    const { process, replica } = this;
    this.voter.retiring = true;
    if (replica.leadership) replica.resign('shutdown');
    process.after(SHUTDOWN_TIMEOUT_MS, () => process.exit('stopped'));
    this.exitIfRelieved();
  }

  handle(call: Call): void {
    const { voter, active } = this;
    const { request } = call;
    switch (call.name) {
      case Raft.Fetch.name:
      case Raft.FetchSnapshot.name:
        return serveFetch(this.replica, call as FetchCall);
      case Raft.Vote.name:
        return call.reply(voter.onVote(request as VoteRequest));
      case Raft.BeginQuorumEpoch.name:
        return call.reply(voter.onBeginEpoch(request as RaftRequest));
      case Raft.EndQuorumEpoch.name:
        return call.reply(voter.onEndEpoch(request as EndEpochRequest));
    }
    const handler = CONTROLLER_REQUESTS.get(call.name);
    if (!handler) throw new Error(`no controller answers ${call.name}`);
    if (!active) return call.reply(NOT_ACTIVE);
    const response = handler.handle(request, active, call.version);
    active.whenCommitted((committed) => call.reply(committed ? response : NOT_ACTIVE));
  }

  onRoleChange(): void {
    const { active } = this;
    if (active && active.leader !== this.replica.leadership) {
      this.active = undefined;
      active.retire();
    }
    this.channel.onLeaderChange();
    if (this.voter.retiring) this.exitIfRelieved();
  }

  onCommit(): void {
    const { replica, process, setup } = this;
    const { leadership } = replica;
    if (this.active || !leadership) return this.active?.onCommit();
    process.sim.record(
      { type: 'controllerActivated', node: process.name, epoch: replica.disk.epoch },
      leadership.electedBy,
    );
    this.active = new ActiveController(replica, leadership, setup.config);
    this.active.start();
  }

  private exitIfRelieved(): void {
    const { process, replica } = this;
    if (replica.role === 'Follower' || replica.otherVoters.length === 0)
      process.after(0, () => process.exit('stopped'));
  }

  private *register(): Flow {
    const request = { controllerId: this.replica.id, incarnationId: this.process.random.kafkaUuid() };
    while (!(yield* this.channel.ask(Control.ControllerRegistration, request)));
    this.channel.close();
  }
}
