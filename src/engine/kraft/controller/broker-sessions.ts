import { brokerName } from '../../../model/names';
import { ErrorCode } from '../../../protocol';
import { getOrCreate } from '../../collections';
import { NO_LEADER } from '../../controller/leadership';
import type { Timer } from '../../sim/timer';
import type { Registration } from '../image';
import type { HeartbeatRequest, HeartbeatResponse, RegistrationRequest } from '../messages';
import type { Change } from '../raft/metadata-log';
import type { ActiveController } from './active';

/** The controller looks for expired sessions this many times in each session timeout. */
const CHECKS_PER_SESSION = 8;

export interface BrokerSession {
  /** Undefined once the session has expired, and before the first heartbeat. */
  lastContactMs: number | undefined;
  readonly timer: Timer;
  metadataOffset: number;
  /** During a controlled shutdown, the record that the other brokers must have seen before this one may go. */
  handOverOffset?: number;
  /** The incarnation that waits for this session to end. */
  rival?: string;
  /** The event of its end. */
  expiry?: number | null;
}

/** Registration, heartbeats and fencing. Sessions are not in the log, so a new controller gives every broker a new one. */
export class BrokerSessions {
  readonly sessions = new Map<number, BrokerSession>();
  readonly timeoutMs: number;
  private readonly activeSinceMs: number;

  constructor(private readonly controller: ActiveController) {
    this.timeoutMs = controller.config.settings['broker.session.timeout.ms'];
    this.activeSinceMs = controller.process.sim.nowMs;
    for (const { brokerId, fenced } of controller.image.brokers.values()) if (!fenced) this.touch(brokerId);
  }

  close(): void {
    for (const { timer } of this.sessions.values()) timer.cancel();
  }

  isCurrent({ brokerId, brokerEpoch }: { brokerId: number; brokerEpoch: number }): boolean {
    return this.controller.image.brokers.get(brokerId)?.brokerEpoch === brokerEpoch;
  }

  /** Gives the broker epoch, or nothing while the session of another process with this id lives. */
  register({ brokerId, incarnationId, previousBrokerEpoch }: RegistrationRequest): number | undefined {
    const { controller } = this;
    const { image, process } = controller;
    const existing = image.brokers.get(brokerId);
    if (existing?.incarnationId === incarnationId) {
      controller.write([{ type: 'RegisterBrokerRecord', fields: existing }]);
      return existing.brokerEpoch;
    }
    const session = this.sessions.get(brokerId);
    if (session && process.sim.nowMs <= (session.lastContactMs ?? -Infinity) + this.timeoutMs) {
      if (session.rival !== incarnationId)
        process.sim.record({ type: 'registrationRefused', broker: brokerId, controller: process.name });
      session.rival = incarnationId;
      return undefined;
    }
    const { sim } = process;
    if (session?.rival === incarnationId)
      sim.cause = session.expiry ?? sim.network.silencedBy(brokerName(brokerId), process.name) ?? sim.cause;
    session?.timer.cancel();
    this.sessions.delete(brokerId);
    const uncleanShutdown = existing !== undefined && existing.brokerEpoch !== previousBrokerEpoch;
    const changes = this.withdraw(brokerId, { distrust: uncleanShutdown });
    const brokerEpoch = image.endOffset + changes.length;
    const fields = { brokerId, incarnationId, brokerEpoch, fenced: true, inControlledShutdown: false };
    controller.write([...changes, { type: 'RegisterBrokerRecord', fields, uncleanShutdown }]);
    return brokerEpoch;
  }

  heartbeat(request: HeartbeatRequest): HeartbeatResponse {
    const { image } = this.controller;
    const { brokerId, brokerEpoch, currentMetadataOffset, wantFence, wantShutDown } = request;
    const broker = image.brokers.get(brokerId);
    if (broker?.brokerEpoch !== brokerEpoch)
      return { errorCode: ErrorCode.STALE_BROKER_EPOCH, isCaughtUp: false, isFenced: true, shouldShutDown: false };
    const session = this.touch(brokerId);
    session.metadataOffset = currentMetadataOffset;
    const isCaughtUp = currentMetadataOffset >= brokerEpoch;
    const shouldShutDown = wantShutDown && this.mayShutDown(broker, session);
    if (shouldShutDown) this.fence(broker, 'shutdown');
    else if (wantShutDown) this.handOver(broker, session);
    else if (broker.fenced && !wantFence && isCaughtUp) this.unfence(broker);
    const isFenced = image.brokers.get(brokerId)?.fenced ?? true;
    return { errorCode: ErrorCode.NONE, isCaughtUp, isFenced, shouldShutDown };
  }

  private touch(brokerId: number): BrokerSession {
    const { process } = this.controller;
    const session = getOrCreate(this.sessions, brokerId, () => ({
      lastContactMs: undefined,
      timer: process.timer(() => this.expire(brokerId)),
      metadataOffset: -1,
    }));
    const lastContactMs = (session.lastContactMs = process.sim.nowMs);
    // The first of the periodic checks that finds it expired.
    const periodMs = Math.max(1, this.timeoutMs / CHECKS_PER_SESSION);
    const checks = Math.floor((lastContactMs + this.timeoutMs - this.activeSinceMs) / periodMs) + 1;
    session.timer.setAt(this.activeSinceMs + checks * periodMs);
    return session;
  }

  private expire(brokerId: number): void {
    const { process, image } = this.controller;
    const { sim } = process;
    const [broker, session] = [image.brokers.get(brokerId), this.sessions.get(brokerId)];
    if (!broker || !session) return;
    sim.cause = sim.network.silencedBy(brokerName(brokerId), process.name, session.lastContactMs);
    session.lastContactMs = undefined;
    const { timeoutMs } = this;
    if (!broker.fenced || session.rival !== undefined)
      session.expiry = sim.record({
        type: 'brokerSessionExpired',
        broker: brokerId,
        controller: process.name,
        timeoutMs,
      });
    this.fence(broker, 'offline');
  }

  /** Once it leads nothing, and every other broker has seen as much. */
  private mayShutDown({ brokerId, fenced }: Registration, { handOverOffset = -1 }: BrokerSession): boolean {
    const { controller } = this;
    if (fenced) return true;
    if (controller.partitions(({ leader }) => leader === brokerId).length > 0) return false;
    return [...this.sessions].every(
      ([id, other]) => id === brokerId || !controller.image.isActive(id) || other.metadataOffset >= handOverOffset,
    );
  }

  private handOver({ brokerId, brokerEpoch, inControlledShutdown }: Registration, session: BrokerSession): void {
    if (session.handOverOffset !== undefined) return;
    const { controller } = this;
    const fields = { brokerId, brokerEpoch, inControlledShutdown: 1 } as const;
    controller.write([
      ...(inControlledShutdown ? [] : [{ type: 'BrokerRegistrationChangeRecord', fields } as const]),
      ...this.withdraw(brokerId, { election: 'shutdown' }),
    ]);
    session.handOverOffset = controller.image.endOffset - 1;
  }

  private fence({ brokerId, brokerEpoch }: Registration, election: Change['election']): void {
    this.controller.write([
      ...this.withdraw(brokerId, { election }),
      { type: 'BrokerRegistrationChangeRecord', fields: { brokerId, brokerEpoch, fenced: 1 } },
    ]);
  }

  private unfence({ brokerId, brokerEpoch }: Registration): void {
    const { controller } = this;
    const mayLead = (id: number): boolean => id === brokerId || controller.image.isActive(id);
    controller.write([
      { type: 'BrokerRegistrationChangeRecord', fields: { brokerId, brokerEpoch, fenced: -1 } },
      ...controller
        .partitions(({ leader }) => leader === NO_LEADER)
        .flatMap((place) => controller.change(place, { mayLead, election: controller.lastResort(place[0]) })),
    ]);
  }

  /** Takes the broker out of every ISR, even as its last member. `distrust` takes its eligibility too. */
  private withdraw(
    brokerId: number,
    { election, distrust = false }: { election?: Change['election']; distrust?: boolean } = {},
  ): Change[] {
    const { controller } = this;
    const terms = {
      mayLead: (id: number): boolean => id !== brokerId && controller.image.isActive(id),
      distrusted: distrust ? brokerId : undefined,
    };
    const places = controller.partitions(
      ({ isr, eligibleLeaderReplicas: elr }) => isr.includes(brokerId) || (distrust && elr.includes(brokerId)),
    );
    return places.flatMap((place) => {
      const [topic, { isr }] = place;
      const wanted = { isr: isr.filter((id) => id !== brokerId) };
      return controller.change(place, { ...terms, wanted, election: controller.lastResort(topic) }, election);
    });
  }
}
