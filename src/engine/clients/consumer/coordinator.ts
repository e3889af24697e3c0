import { Api, ErrorCode, errorName, isRetriable, type FindCoordinatorResponseCoordinator } from '../../../protocol';
import type { Link } from '../net/link';
import type { ConsumerContext } from './context';
import { CoordinatorLog } from './coordinator-log';

/** Finds the group's coordinator, and notices when it is gone. */
export class Coordinator {
  /** Undefined while the coordinator is unknown. */
  link: Link | undefined;
  /** Called when a search ends, well or not, and when the coordinator is lost. */
  onChange: (() => void) | undefined;
  private searching = false;
  private failedBefore = false;
  private readonly log: CoordinatorLog;

  constructor(private readonly context: ConsumerContext) {
    this.log = new CoordinatorLog(context);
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
    const { link } = this;
    if (!link) return;
    this.link = link.watcher = undefined;
    this.log.lost(errorCode);
    link.disconnect();
    this.changed();
  }

  private search(): void {
    const { client, group, sim } = this.context;
    this.searching = true;
    const link = client.leastLoaded();
    if (!link) return this.backOff();
    const { cause } = sim;
    sim.cause = this.log.searchCause;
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
    const link = this.context.client.link('coordinator', host);
    if (link.backingOff) return this.backOff();
    link.watcher = (errorCode) => {
      if (errorCode !== ErrorCode.NONE) this.lose(errorCode);
      else this.log.reached(nodeId);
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
