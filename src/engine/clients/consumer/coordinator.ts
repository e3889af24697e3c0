import { Api, ErrorCode, errorName, isRetriable, type FindCoordinatorResponseCoordinator } from '../../../protocol';
import type { Link } from '../net/link';
import type { ConsumerContext } from './context';

/** Finds the group's coordinator, and notices when it is gone. */
export class Coordinator {
  /** Undefined while the coordinator is unknown. */
  link: Link | undefined;
  /** Called when a search ends, well or not, and when the coordinator is lost. */
  onChange: (() => void) | undefined;
  private searching = false;
  private failedBefore = false;
  /** Set once the handshake is done. Until its session expires, a dead broker is named again and again. */
  private reachedBroker: number | undefined;
  private searchCause: number | null;

  constructor(private readonly context: ConsumerContext) {
    this.searchCause = context.sim.cause;
  }

  /** The coordinator's link. If there is none, a search is under way when this returns. */
  ensure(): Link | undefined {
    if (!this.link && !this.searching) this.search();
    return this.link;
  }

  /** Gives the coordinator up if the error says that it is the wrong one. */
  check(errorCode: number): void {
    if (errorCode === ErrorCode.NOT_COORDINATOR || errorCode === ErrorCode.COORDINATOR_NOT_AVAILABLE) {
      this.lose(errorCode);
    }
  }

  lose(errorCode: number): void {
    const { link, reachedBroker: broker, context } = this;
    if (!link) return;
    this.link = this.reachedBroker = link.watcher = undefined;
    if (broker !== undefined) {
      this.searchCause = context.sim.record({
        type: 'coordinatorLost',
        ...context.who,
        broker,
        error: errorName(errorCode),
      });
    }
    link.disconnect();
    this.changed();
  }

  private search(): void {
    const { client, group, sim } = this.context;
    this.searching = true;
    const link = client.leastLoaded();
    if (!link) return this.backOff();
    const { cause } = sim;
    sim.cause = this.searchCause;
    link.send(Api.FindCoordinator, { key: '', keyType: 0, coordinatorKeys: [group] }, (answer) => {
      const found = typeof answer === 'number' ? undefined : answer.coordinators[0];
      if (found?.errorCode === ErrorCode.NONE) return this.adopt(found);
      if (found && !isRetriable(found.errorCode)) this.context.raise(errorName(found.errorCode));
      client.metadata.requestUpdate();
      this.backOff();
    });
    sim.cause = cause;
  }

  private adopt({ host, nodeId }: FindCoordinatorResponseCoordinator): void {
    const { client, sim, who } = this.context;
    const link = client.link('coordinator', host);
    if (link.backingOff) return this.backOff();
    link.watcher = (errorCode) => {
      if (errorCode !== ErrorCode.NONE) return this.lose(errorCode);
      this.reachedBroker = nodeId;
      sim.note({ type: 'coordinatorFound', ...who, broker: nodeId });
    };
    link.connect();
    this.link = link;
    this.searching = this.failedBefore = false;
    this.changed();
  }

  /** Java's back-off starts over with each poll, and its heartbeat thread asks every second tick: neither grows far. */
  private backOff(): void {
    const { process, client } = this.context;
    process.after(client.retryBackoff(Number(this.failedBefore)), () => {
      this.searching = false;
      this.changed();
    });
    this.failedBefore = true;
  }

  private changed(): void {
    this.onChange?.();
    this.context.wake();
  }
}
