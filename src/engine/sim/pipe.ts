import type { Connection } from './connection';
import type { Process } from './process';
import type { Task } from './scheduler';

/** One direction of a TCP connection: it delivers in order, and holds back what cannot get through yet. */
export class Pipe<Message> {
  /** The process at the far end, once it is known. */
  receiver: Process | undefined;
  private lastDueMs = 0;
  private held: Packet<Message>[] = [];

  constructor(
    private readonly connection: Connection,
    readonly lane: number,
    private readonly deliver: (message: Message) => void,
  ) {}

  /** `sentMs` lies in the past when an idle long poll turns out to have been in flight. */
  send(message: Message, sentMs = this.connection.sim.nowMs): void {
    const { scheduler, cause } = this.connection.sim;
    this.lastDueMs = Math.max(this.lastDueMs, sentMs + this.connection.latencyMs);
    scheduler.push(new Packet(this, message, cause, this.lastDueMs, this.lane, scheduler.nextSequence()));
  }

  arrive(packet: Packet<Message>): void {
    const { connection } = this;
    if (!packet.crossed && (this.held.length > 0 || !connection.passable)) {
      this.held.push(packet);
      connection.sim.network.stalled.add(connection);
      return;
    }
    packet.crossed = true;
    if (this.receiver?.frozen && !this.receiver.admit(packet)) return;
    if (this.receiver) connection.sim.marks?.hosts.add(this.receiver.host);
    connection.sim.cause = packet.cause;
    this.deliver(packet.message);
  }

  retransmit(): void {
    const { held } = this;
    this.held = [];
    // They keep their sequence numbers, and so stay ahead of anything that is still on its way.
    for (const packet of held) {
      packet.dueMs = this.connection.sim.nowMs;
      this.connection.sim.scheduler.push(packet);
    }
  }

  discardHeld(): void {
    this.held = [];
  }
}

class Packet<Message> implements Task {
  /** Whether it has reached the far machine, where it may still wait for a frozen process. */
  crossed = false;

  constructor(
    private readonly pipe: Pipe<Message>,
    readonly message: Message,
    readonly cause: number | null,
    public dueMs: number,
    readonly lane: number,
    readonly sequence: number,
  ) {}

  run(): void {
    this.pipe.arrive(this);
  }
}
