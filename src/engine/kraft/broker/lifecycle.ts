import { serverName } from '../../../model/quorum';
import { ErrorCode } from '../../../protocol';
import { spawn, until, type Flow } from '../../sim/flow';
import type { Timer } from '../../sim/timer';
import { Backoff } from '../backoff';
import { ControllerChannel } from '../channel';
import { Control, type HeartbeatResponse } from '../messages';
import type { KraftBroker } from './broker';

const CATCH_UP_CHECK_MS = 10;
const FIRST_SHUTDOWN_CHECK_MS = 50;
const CONTROLLED_SHUTDOWN_TIMEOUT_MS = 300_000;

/**
 * How a broker joins the cluster, stays in it and leaves it, all by heartbeats. It registers fenced, catches up with
 * the metadata log, opens its logs, and serves clients only once it has been unfenced.
 */
export class Lifecycle {
  readonly channel: ControllerChannel;
  state: 'starting' | 'recovering' | 'running' | 'stopping' | 'stopped' = 'starting';
  /** Whether its last attempt to register met the session of an earlier process. */
  refused = false;
  private readonly intervalMs: number;
  private readonly pause: Timer;
  private readonly catchUp: Backoff;
  private resume: (() => void) | undefined;
  /** The next heartbeat has news, and does not wait for its turn. */
  private urgent = false;

  constructor(private readonly broker: KraftBroker) {
    this.intervalMs = Math.max(1, broker.config.settings['broker.heartbeat.interval.ms']);
    this.channel = new ControllerChannel(broker.replica, this.intervalMs);
    this.catchUp = new Backoff(broker.sim, CATCH_UP_CHECK_MS);
    this.pause = broker.process.timer(() => this.resume?.());
  }

  start(): void {
    spawn(this.run());
  }

  stop(): void {
    const { process, config, publisher } = this.broker;
    if (this.state !== 'running' || !config.settings['controlled.shutdown.enable']) return this.finish();
    this.state = 'stopping';
    publisher.isStopping = true;
    if (this.pause.running) this.pause.set(0);
    else this.urgent = true;
    process.after(CONTROLLED_SHUTDOWN_TIMEOUT_MS, () => {
      this.giveUp('controlled-shutdown', CONTROLLED_SHUTDOWN_TIMEOUT_MS);
      this.finish();
    });
  }

  private *run(): Flow {
    const { broker } = this;
    const { sim } = broker;
    yield* this.register();
    for (let stopping = 0; this.state !== 'stopped';) {
      const wantShutDown = this.state === 'stopping';
      const response = yield* this.channel.ask(Control.BrokerHeartbeat, {
        brokerId: broker.id,
        brokerEpoch: broker.epoch,
        currentMetadataOffset: broker.replica.image.endOffset - 1,
        wantFence: this.state === 'starting',
        wantShutDown,
      });
      const answered = response?.errorCode === ErrorCode.NONE;
      let waitMs = answered ? this.onHeartbeat(response) : this.intervalMs;
      if (answered && wantShutDown && stopping++ === 0) waitMs = FIRST_SHUTDOWN_CHECK_MS;
      if (this.urgent) waitMs = 0;
      this.urgent = false;
      if (this.state === 'running') sim.cause = null;
      yield* this.wait(sim.booting && waitMs < this.intervalMs ? 0 : waitMs);
    }
  }

  private *register(): Flow {
    const { broker } = this;
    const { process, config, metadataDisk } = broker;
    const timeoutMs = config.settings['initial.broker.registration.timeout.ms'];
    const deadline = process.after(timeoutMs, () => {
      this.giveUp('registration', timeoutMs);
      process.exit('failed');
    });
    const incarnationId = process.random.kafkaUuid();
    const request = { brokerId: broker.id, incarnationId, previousBrokerEpoch: metadataDisk.cleanShutdownEpoch };
    for (; ; yield* this.wait(this.intervalMs)) {
      const response = yield* this.channel.ask(Control.BrokerRegistration, request);
      this.refused = response?.errorCode === ErrorCode.DUPLICATE_BROKER_REGISTRATION;
      if (response?.errorCode !== ErrorCode.NONE) continue;
      broker.epoch = response.brokerEpoch;
      return deadline.cancel();
    }
  }

  /** Gives the wait before the next. */
  private onHeartbeat({ isCaughtUp, isFenced, shouldShutDown }: HeartbeatResponse): number {
    const { broker } = this;
    if (shouldShutDown) this.finish();
    if (this.state === 'starting') {
      if (!isCaughtUp) return this.catchUp.nextMs();
      this.state = 'recovering';
      broker.metadataDisk.cleanShutdownEpoch = -1;
      broker.publisher.start();
      return 0;
    }
    if (this.state === 'recovering' && !isFenced) {
      this.state = 'running';
      broker.process.server = broker;
    }
    return this.intervalMs;
  }

  private wait(forMs: number): Flow {
    return until((resume) => {
      this.resume = resume;
      this.pause.set(forMs);
    });
  }

  private giveUp(on: 'registration' | 'controlled-shutdown', timeoutMs: number): void {
    const { sim, process, replica, id } = this.broker;
    const silences = replica.setup.voters.flatMap(
      (voter) => sim.network.silencedBy(serverName(voter), process.name) ?? [],
    );
    const cause = silences.length > 0 && !this.refused ? Math.max(...silences) : sim.cause;
    sim.record({ type: 'brokerGaveUp', broker: id, on, timeoutMs }, cause);
  }

  private finish(): void {
    const { broker } = this;
    if (this.state !== 'starting') broker.metadataDisk.cleanShutdownEpoch = broker.epoch;
    this.state = 'stopped';
    broker.stopServing();
    broker.exit();
  }
}
