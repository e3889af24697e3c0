import type { Process } from '../../sim/process';
import { NetworkClient } from '../net/network-client';
import type { ConsumerContext, ConsumerSetup } from './context';
import type { PolledRecord } from './fetched';
import type { Ownership } from './ownership';

/** What the library needs of the application that calls it. */
export interface Poller {
  /** There may be something new to poll. */
  poll(): void;
  /** The event that keeps it from polling. */
  absenceCause(): number | null;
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
    const { settings, profile, bootstrapIds, group, topics } = setup;
    // Waking goes through a timer, so that no part is entered while another is in the middle of a change.
    const alarm = process.after(0, () => {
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
      settings,
      software: profile.software,
      bootstrapIds,
      allowAutoTopicCreation: settings['allow.auto.create.topics'],
      onChange: wake,
    });
    client.metadata.wantOnly(topics);
    this.context = { ...setup, process, sim, client, who: { node: process.name, group }, wake, raise };
  }

  /** One pass of poll. Without records, the application counts as waiting inside poll until it calls `leavePoll`. */
  abstract poll(): PolledRecord[];

  /** Time is about to pass outside poll. */
  abstract leavePoll(): void;

  /** Commits the positions, and gives the error that it would throw, if any. */
  abstract commitSync(onDone: (error: string | null) => void): void;

  abstract close(onClosed: () => void): void;
}
