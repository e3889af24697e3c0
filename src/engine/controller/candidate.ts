import type { ZooKeeperBroker } from '../broker/zookeeper-broker';
import { spawn, type Flow } from '../sim/flow';
import { CONTROLLER, CONTROLLER_EPOCH, type ControllerZnode } from '../zookeeper/paths';
import type { Result } from '../zookeeper/protocol';
import { Controller } from './controller';
import { ControllerMoved, ControllerStore } from './store';

/** Every broker's bid for `/controller`, and its queue of controller events, which it takes one at a time. */
export class ControllerCandidate {
  /** Set while this broker believes that it is the controller. */
  controller: Controller | undefined;
  private readonly queue: { event: () => Flow; cause: number | null }[] = [];
  private busy = false;
  private retired = false;

  constructor(private readonly broker: ZooKeeperBroker) {}

  /** Watches `/controller`, and bids whenever it is vacant. */
  campaign(): void {
    this.enqueue(() => this.reelect());
  }

  resign(): void {
    if (!this.controller) return;
    this.controller.resign();
    this.controller = undefined;
    this.broker.sim.note({ type: 'controllerResigned', broker: this.broker.id });
  }

  /** For a broker that is shutting down. */
  retire(): void {
    this.retired = true;
    this.resign();
  }

  /** Has the controller do some work in its turn. `onDone` gets undefined if this broker is not the controller by then. */
  ask<T>(work: (controller: Controller) => Flow<T>, onDone: (result: T | undefined) => void): void {
    this.enqueue(() => this.answer(work, onDone));
  }

  private *answer<T>(work: (controller: Controller) => Flow<T>, onDone: (result: T | undefined) => void): Flow {
    let result: T | undefined;
    try {
      if (this.controller) result = yield* work(this.controller);
    } finally {
      onDone(result);
    }
  }

  private enqueue(event: () => Flow): void {
    this.queue.push({ event, cause: this.broker.sim.cause });
    if (!this.busy) spawn(this.drain());
  }

  private *drain(): Flow {
    this.busy = true;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      this.broker.sim.cause = next.cause;
      try {
        yield* next.event();
      } catch (error) {
        if (!(error instanceof ControllerMoved)) throw error;
        this.resign();
      }
    }
    this.busy = false;
  }

  private *reelect(): Flow {
    const { zooKeeper, process, sim, id } = this.broker;
    const [held] = yield* zooKeeper.watch('data', [CONTROLLER], () => this.campaign());
    if (held?.stat?.sessionId !== zooKeeper.sessionId) this.resign();
    if (this.retired || this.controller || (held?.stat && held.stat.sessionId !== zooKeeper.sessionId)) return;

    // Every broker races, and no id is favoured: who wins depends on whose threads happen to run first.
    if (!sim.booting) yield* process.sleep(process.random.int(0, 10));
    yield* zooKeeper.one({ op: 'create', path: CONTROLLER_EPOCH, data: 0 });
    const { data: epoch, stat } = yield* zooKeeper.one({ op: 'getData', path: CONTROLLER_EPOCH });
    const data: ControllerZnode = {
      version: 2,
      brokerid: id,
      timestamp: String(sim.timestampMs),
      kraftControllerEpoch: -1,
    };
    yield* zooKeeper.run(
      [
        { op: 'create', path: CONTROLLER, data, mode: 'ephemeral' },
        { op: 'setData', path: CONTROLLER_EPOCH, data: Number(epoch) + 1, version: stat?.version },
      ],
      { atomic: true },
    );
    // A bid that was repeated after a lost connection fails against itself, so the znodes say who won.
    const paths = [CONTROLLER, CONTROLLER_EPOCH];
    const [winner, term] = yield* zooKeeper.run(paths.map((path) => ({ op: 'getData', path })));
    if (winner?.stat?.sessionId === zooKeeper.sessionId) yield* this.takeOver(term as Result);
  }

  private *takeOver({ data, stat }: Result): Flow {
    if (this.retired) return;
    const { broker } = this;
    const store = new ControllerStore(broker.sim, broker.zooKeeper, Number(data), stat?.version ?? -1);
    this.controller = new Controller(broker, store, (event) =>
      this.enqueue(function* () {
        if (store.active) yield* event();
      }),
    );
    broker.sim.record({ type: 'controllerElected', broker: broker.id, epoch: store.epoch });
    yield* this.controller.takeOver();
  }
}
