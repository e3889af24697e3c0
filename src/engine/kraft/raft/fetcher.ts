import { serverName } from '../../../model/quorum';
import { ErrorCode } from '../../../protocol';
import type { Connection } from '../../sim/connection';
import type { Timer } from '../../sim/timer';
import { Raft, type LogFetchResponse } from '../messages';
import type { RaftReplica } from './replica';

/** Pulls the log from the leader. Without an answer from a leader, it asks the voters in turn who leads. */
export class LogFetcher {
  private connection: Connection | undefined;
  private retry: Timer | undefined;
  private asked = 0;

  constructor(private readonly replica: RaftReplica) {}

  /** Whether the leader's empty responses go on arriving, unseen. */
  get idle(): boolean {
    return this.connection?.idle ?? false;
  }

  /** For a new role. */
  restart(): void {
    const { role, disk } = this.replica;
    this.disconnect();
    if (role === 'Follower' || role === 'Unattached') this.connect(disk.leader ?? this.nextVoter());
  }

  private disconnect(): void {
    this.retry?.cancel();
    this.connection?.close();
    this.connection = undefined;
  }

  private nextVoter(): number | undefined {
    const { otherVoters, disk, id } = this.replica;
    const voters = otherVoters.filter((voter) => voter !== disk.leader);
    return voters[(id + this.asked++) % voters.length] ?? disk.leader ?? undefined;
  }

  private connect(target: number | undefined): void {
    if (target === undefined) return;
    const { process } = this.replica;
    this.connection = process.sim.network.connect(process, serverName(target), {
      clientId: process.name,
      onClosed: () => this.onFailure(target),
    });
    this.fetch(target, 'first');
  }

  private fetch(target: number, what: 'first' | 'next' | 'snapshot'): void {
    const { id: replicaId, disk, logEnd, setup, voter } = this.replica;
    const options = {
      timeoutMs: Math.max(1, setup.settings['controller.quorum.request.timeout.ms']),
      // Only a request that follows an answer has the whole fetch timeout ahead of it.
      renews: what === 'next',
      onRenewed: (sentMs: number) => voter?.onFetched(sentMs),
    };
    const request = { replicaId, epoch: disk.epoch, logEnd, highWatermark: disk.log.highWatermark };
    this.connection?.send(what === 'snapshot' ? Raft.FetchSnapshot : Raft.Fetch, request, options, (response) =>
      this.onResponse(target, response),
    );
  }

  private onFailure(target: number): void {
    const { replica } = this;
    const { leader } = replica.disk;
    this.disconnect();
    this.retry = replica.process.after(replica.backoff.nextMs(), () =>
      this.connect(leader === null || target === leader ? this.nextVoter() : leader),
    );
  }

  private onResponse(target: number, response: LogFetchResponse): void {
    const { replica } = this;
    if (replica.learn(response)) return;
    if (response.errorCode !== ErrorCode.NONE) return this.onFailure(target);
    const { process, disk } = replica;
    const { log } = disk;
    const { batches = [], highWatermark = -1, divergingEpoch, snapshot } = response;
    replica.inTouch();
    replica.voter?.onFetched(process.sim.nowMs);
    if (divergingEpoch) {
      const fromOffset = log.endOffset;
      log.truncateTo(divergingEpoch);
      process.sim.record({ type: 'metadataTruncated', node: process.name, fromOffset, toOffset: log.endOffset });
    }
    if (snapshot) replica.load(snapshot);
    log.append(batches);
    replica.commit(Math.min(highWatermark, log.endOffset));
    this.fetch(target, response.needsSnapshot ? 'snapshot' : 'next');
  }
}
