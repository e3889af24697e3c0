import { brokerName } from '../../model/names';
import type { ApiDefinition } from '../../protocol';
import type { Connection } from '../sim/connection';
import type { Process } from '../sim/process';

const RETRY_BACKOFF_MS = 100;

/** The controller's line to one broker. It repeats each request, in order, until the broker answers or is given up. */
export class BrokerChannel {
  private connection: Connection | undefined;
  private readonly unanswered = new Set<() => void>();

  constructor(
    private readonly process: Process,
    private readonly brokerId: number,
    private readonly timeoutMs: number,
  ) {
    this.connect();
  }

  send<Request, Response>(
    api: ApiDefinition<Request, Response>,
    request: Request,
    onResponse?: (response: Response) => void,
  ): void {
    const { sim } = this.process;
    const { cause } = sim;
    const transmit = (): void => {
      sim.cause = cause;
      this.connection?.send(api, request, { timeoutMs: this.timeoutMs }, (response) => {
        this.unanswered.delete(transmit);
        onResponse?.(response);
      });
    };
    this.unanswered.add(transmit);
    transmit();
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private connect(): void {
    const { process } = this;
    this.connection = process.sim.network.connect(process, brokerName(this.brokerId), {
      clientId: process.name,
      onClosed: () => process.after(RETRY_BACKOFF_MS, () => this.connection && this.connect()),
    });
    for (const transmit of this.unanswered) transmit();
  }
}
