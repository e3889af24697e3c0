import type { StepProblem } from '../model/steps';

export function describeProblems(problems: readonly StepProblem[]): string {
  // What is wrong with an expectation already names its place.
  const isPlaced = ({ path }: StepProblem): boolean => path.length === 0 || path[0] === 'expect';
  return problems.map((each) => (isPlaced(each) ? each.message : `${each.path.join('.')}: ${each.message}`)).join('\n');
}

/** A step of `apply` failed, and those after it were not taken. */
export class StepError extends Error {
  override readonly name = 'StepError';

  constructor(
    /** `invalid`: it is no step, and none was taken. `refused`: it cannot be done now. `unmet`: a failed `expect`. */
    readonly kind: 'invalid' | 'refused' | 'unmet',
    /** Its place among the arguments, from 0. */
    readonly index: number,
    readonly problems: readonly StepProblem[],
  ) {
    super(`step ${index + 1} is ${kind}: ${describeProblems(problems)}`);
  }
}

/** The condition of `waitFor` did not hold in time, or the cluster was closed first. */
export class WaitError extends Error {
  override readonly name = 'WaitError';
}
