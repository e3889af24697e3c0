import type { Process } from '../../sim/process';
import { Caller, type ProducerTally } from '../producer/caller';
import type { ProducerSetup } from '../producer/context';
import type { Consumer } from './consumer';
import type { PolledRecord } from './fetched';

/** What stays the same over all starts of a consumer that forwards. */
export interface Forwarding {
  readonly topic: string;
  readonly setup: ProducerSetup;
  readonly tally: ProducerTally;
}

/** The producing half of a consume-transform-produce loop. With a transactional id, each poll is one transaction. */
export class Forwarder {
  readonly transactional: boolean;
  private readonly caller: Caller;
  private failedBefore = 0;

  constructor(
    private readonly process: Process,
    private readonly forwarding: Forwarding,
    private readonly consumer: Consumer,
    onFatal: () => void,
  ) {
    this.caller = new Caller(process, forwarding.setup, forwarding.tally, onFatal);
    this.transactional = this.caller.producer.transactions !== undefined;
  }

  begin(): void {
    this.failedBefore = this.forwarding.tally.failed;
    if (this.transactional) this.caller.call({ kind: 'begin' });
  }

  send({ key, value }: PolledRecord): void {
    const { topic } = this.forwarding;
    this.caller.call({ kind: 'send', topic, count: 1, record: () => ({ topic, key, value }) });
  }

  /** Waits until `send` has taken every record so far, which a full buffer holds up. */
  whenTaken(proceed: () => void): void {
    this.caller.call({ kind: 'then', proceed });
  }

  /** Sees the records of one poll through, and says whether that worked. If not, they are polled again. */
  finish(records: readonly PolledRecord[], onDone: (forwarded: boolean) => void): void {
    const { caller, consumer, transactional } = this;
    if (transactional) caller.call({ kind: 'offsets', offsets: consumer.offsetsAfter(records) }, { kind: 'commit' });
    else caller.call({ kind: 'flush' });
    this.whenTaken(() => {
      const forwarded = transactional ? !caller.aborted : this.forwarding.tally.failed === this.failedBefore;
      if (!forwarded) {
        this.process.sim.cause = caller.errorEvent;
        consumer.rewind(records);
      }
      onDone(forwarded);
    });
  }

  close(onClosed: () => void): void {
    this.caller.close(onClosed);
  }
}
