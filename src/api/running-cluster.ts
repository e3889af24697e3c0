import type { Cluster } from '../engine/cluster';
import { explain } from '../engine/view/why';
import type { LabEvent } from '../model/events';
import type { ClusterState } from '../model/state';
import type { Step } from '../model/steps';
import type { Answer, Question } from '../model/why';
import { unmetExpectations } from '../scenario/expect';
import { checkStep } from '../scenario/steps';
import type { HaltedError, Listener } from '../wire';
import { StepError, WaitError, describeProblems } from './errors';
import type { LabCluster, WaitOptions } from './types';

const DEFAULT_WAIT_MS = 60_000;
const POLL_MS = 10;

function checked(value: unknown, index: number): Step {
  const result = checkStep(value);
  if (!result.ok) throw new StepError('invalid', index, result.problems);
  return result.step;
}

export class RunningCluster implements LabCluster {
  readonly addresses: string[];
  readonly bootstrap: string;
  // Private to the language too: a test runner that prints this object must not walk the whole engine.
  readonly #cluster: Cluster;
  readonly #listener: Listener;
  readonly #health: { halted?: HaltedError };

  constructor(cluster: Cluster, listener: Listener, health: { halted?: HaltedError }) {
    this.#cluster = cluster;
    this.#listener = listener;
    this.#health = health;
    this.addresses = [...listener.addresses];
    this.bootstrap = listener.bootstrap;
  }

  async apply(...steps: Step[]): Promise<void> {
    const failure = await this.#listener.play(steps.map(checked));
    this.#throwIfHalted();
    if (failure) throw new StepError(failure.kind, failure.index, failure.problems);
  }

  state(): ClusterState {
    this.#listener.sync();
    this.#throwIfHalted();
    // The copy has ordinary prototypes, so that `deepStrictEqual` and its like can compare it with a literal.
    return structuredClone(this.#cluster.state());
  }

  events(afterId = 0): LabEvent[] {
    this.#listener.sync();
    return structuredClone(this.#cluster.sim.history.eventsFrom(afterId + 1));
  }

  why(question: Question): Answer {
    this.#listener.sync();
    return structuredClone(explain(this.#cluster, question));
  }

  async waitFor(
    condition: Parameters<LabCluster['waitFor']>[0],
    { timeoutMs = DEFAULT_WAIT_MS }: WaitOptions = {},
  ): Promise<ClusterState> {
    if (!(timeoutMs >= 0)) throw new RangeError(`timeoutMs must be 0 or more, not ${timeoutMs}`);
    if (typeof condition !== 'function') checked({ expect: condition }, 0);
    const deadlineMs = performance.now() + timeoutMs;
    for (;;) {
      const lookedAtMs = performance.now();
      const state = this.state();
      const lookMs = performance.now() - lookedAtMs;
      const unmet = typeof condition === 'function' ? [] : unmetExpectations(state, condition);
      if (typeof condition === 'function' ? await condition(state) : unmet.length === 0) return state;

      const detail = unmet.length > 0 ? `: ${describeProblems(unmet)}` : '';
      if (this.#listener.closed) throw new WaitError(`the cluster was closed before the condition held${detail}`);
      if (lookedAtMs >= deadlineMs) throw new WaitError(`the condition did not hold within ${timeoutMs} ms${detail}`);
      // A large state takes long to build, and the clients need the process too.
      await new Promise((resolve) => setTimeout(resolve, Math.max(POLL_MS, 4 * lookMs)));
    }
  }

  async close(): Promise<void> {
    await this.#listener.close();
    this.#throwIfHalted();
  }

  #throwIfHalted(): void {
    if (this.#health.halted) throw this.#health.halted;
  }
}
