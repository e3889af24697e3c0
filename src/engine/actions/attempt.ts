import type { StepProblem } from '../../model/steps';

/** An action that has been started. Most are done at once; a topic change is done when its brokers have heard. */
export interface Attempt {
  done: boolean;
  problem?: StepProblem;
}

/** Ends an action that cannot be carried out as things stand. It never leaves `applyAction`. */
export class Refusal extends Error {
  /** `path` leads from the action's arguments to the value at fault. */
  constructor(
    message: string,
    readonly path: StepProblem['path'] = [],
  ) {
    super(message);
  }
}
