import type { Process } from '../../sim/process';
import { NetworkClient } from '../net/network-client';
import type { ConsumerContext, ConsumerSetup } from './context';
import type { PolledRecord } from './fetched';
import type { Cursor, Ownership } from './ownership';
import { Subscription } from './subscription';

/** What the library needs of the application that calls it. */
export interface Poller {
  /** There may be something new to poll. */
  poll(): void;
  /** The event that keeps it from polling. */
  absenceCause(): number | null;
  /** The record that it has been handed and will take time over, the first if there are several. */
  readonly inHand: PolledRecord | undefined;
  /** The partitions that all the consumers of its process own. */
  ownedInProcess(): Iterable<Cursor>;
  /** An error that it notes, and that the library gets over. */
  report(error: string): void;
}

/** What an application can call, whichever consumer it was written for. */
export abstract class Library {
  /** The error that poll throws, and the event behind it. */
  thrown: { error: string; cause: number | null } | undefined;
  abstract readonly ownership: Ownership;
  protected readonly context: ConsumerContext;
  /** Resumes a blocking call. */
  protected blocked: (() => void) | undefined;

  constructor(process: Process, setup: ConsumerSetup, application: Poller) {
    const { sim } = process;
    const { settings, profile, bootstrapIds, group, clientId } = setup;
    // Waking goes through a timer, so that no part is entered while another is in the middle of a change.
    const alarm = process.after(0, () => {
      this.inBackground?.();
      const { blocked } = this;
      this.blocked = undefined;
      if (blocked) blocked();
      else application.poll();
    });
    const wake = (): void => {
      if (!alarm.running) alarm.set(0);
    };
    const raise = (error: string): void => {
      this.thrown ??= { error, cause: sim.cause };
      wake();
    };
    const client = new NetworkClient(process, {
      clientId,
      settings,
      software: profile.software,
      bootstrapIds,
      allowAutoTopicCreation: settings['allow.auto.create.topics'],
      onChange: wake,
    });
    const subscription = new Subscription(setup, client.metadata, sim, process.name);
    const who = { node: process.name, group, ...(clientId !== process.name && { clientId }) };
    this.context = { ...setup, process, sim, client, subscription, application, who, wake, raise };
  }

  get topics(): readonly string[] {
    return this.context.subscription.topics;
  }

  /** One pass of poll. Without records, the application counts as waiting inside poll until it calls `leavePoll`. */
  abstract poll(): PolledRecord[];

  /** Time is about to pass outside poll, at least until then. */
  abstract leavePoll(untilMs?: number): void;

  /** Commits the positions, and gives the error that it would throw, if any. */
  abstract commitSync(onDone: (error: string | null) => void): void;

  abstract close(onClosed: () => void): void;

  /** What it does when something has changed, wherever the application is. */
  protected inBackground?(): void;
}
