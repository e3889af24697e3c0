import type { Attempt } from '../engine/actions/apply';
import { Cluster, type ClusterOptions } from '../engine/cluster';
import { durationMs } from '../model/duration';
import type { Action, ClusterHeader, Step, StepProblem } from '../model/steps';
import { unmetExpectations } from './expect';
import { timestampOf } from './timestamp';

/** The step at which a list of steps ended early. */
export interface StepFailure {
  index: number;
  /** `refused`: the step could not be carried out. `unmet`: an `expect` did not hold. */
  kind: 'refused' | 'unmet';
  problems: StepProblem[];
}

/** An action that left a trace on the cluster. */
export interface TakenAction {
  atMs: number;
  action: Action;
  /** When it had succeeded. Unset if it failed, or if nobody waited for it. */
  doneMs?: number;
}

interface Script {
  steps: readonly Step[];
  /** The next step to take. */
  index: number;
  resumeAtMs: number;
  attempt?: Attempt;
  taken?: TakenAction;
  onEnd(failure?: StepFailure): void;
}

/** A cluster, and the lists of steps that are being played on it. Whoever owns it moves its clock. */
export class Run {
  readonly cluster: Cluster;
  /** Told of each action that the cluster takes up. */
  onAction: ((taken: TakenAction) => void) | undefined;
  private readonly scripts = new Set<Script>();

  constructor(header: ClusterHeader, options?: ClusterOptions) {
    this.cluster = new Cluster(header, { epochMs: timestampOf(header.startTime), ...options });
  }

  /** Whether any steps are still being played. */
  get busy(): boolean {
    return this.scripts.size > 0;
  }

  /** When `advance` next has something to do. */
  get nextDueMs(): number {
    return Math.min(this.cluster.nextDueMs, this.nextStepMs);
  }

  /** Takes the steps that need no time now, and the rest as the clock moves. Returns a function that abandons them. */
  play(steps: readonly Step[], onEnd: (failure?: StepFailure) => void): () => void {
    const script: Script = { steps, index: 0, resumeAtMs: 0, onEnd };
    this.scripts.add(script);
    this.proceed(script);
    return () => this.scripts.delete(script);
  }

  /** Plays the steps to their end, as fast as it can. */
  finish(steps: readonly Step[]): StepFailure | undefined {
    let outcome: { failure?: StepFailure } | undefined;
    this.play(steps, (failure) => (outcome = { failure }));
    if (!outcome) this.advance(Infinity, () => outcome !== undefined);
    return outcome?.failure;
  }

  /** Moves the clock to `untilMs`, or until `stop` says so. Where it stops has no effect on the run. */
  advance(untilMs: number, stop?: () => boolean): void {
    const { cluster, scripts } = this;
    do {
      const attempts = [...scripts].flatMap(({ attempt }) => attempt ?? []);
      const interrupt = attempts.length === 0 ? stop : () => attempts.some(({ done }) => done) || (stop?.() ?? false);
      cluster.advance(Math.min(untilMs, this.nextStepMs), interrupt);
      for (const script of [...scripts]) this.proceed(script);
    } while (cluster.nowMs < untilMs && !stop?.());
  }

  private get nextStepMs(): number {
    let earliest = Infinity;
    for (const { attempt, resumeAtMs } of this.scripts) if (!attempt) earliest = Math.min(earliest, resumeAtMs);
    return earliest;
  }

  private proceed(script: Script): void {
    const { cluster } = this;
    const end = (failure?: StepFailure): void => {
      this.scripts.delete(script);
      script.onEnd(failure);
    };
    while (this.scripts.has(script) && script.resumeAtMs <= cluster.nowMs && script.attempt?.done !== false) {
      const problem = script.attempt?.problem;
      if (problem) return end({ index: script.index - 1, kind: 'refused', problems: [problem] });
      if (script.taken) script.taken.doneMs = cluster.nowMs;
      script.attempt = script.taken = undefined;
      const step = script.steps[script.index++];
      if (!step) return end();

      if ('wait' in step) {
        script.resumeAtMs = cluster.nowMs + durationMs(step.wait);
      } else if ('expect' in step) {
        const problems = unmetExpectations(cluster.state(), step.expect);
        if (problems.length > 0) return end({ index: script.index - 1, kind: 'unmet', problems });
      } else if ('attempt' in step) {
        this.take(step.attempt);
      } else {
        Object.assign(script, this.take(step));
      }
    }
  }

  private take(action: Action): Pick<Script, 'attempt' | 'taken'> {
    const { cluster } = this;
    const { nextEventId } = cluster.sim.history;
    const taken = { atMs: cluster.nowMs, action };
    const attempt = cluster.apply(action);
    // One that is refused at once is not even recorded.
    if (cluster.sim.history.nextEventId > nextEventId) this.onAction?.(taken);
    return { attempt, taken };
  }
}
