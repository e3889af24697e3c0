import { unmetExpectations } from '../expect';
import type { FileProblem } from '../problems';
import { vary } from '../replay/changes';
import { Trial } from '../replay/trial';
import { Run } from '../run';
import { comparedRuns } from './comparisons';
import type { Lab } from './lab';
import { Rehearsal } from './rehearsal';

/** Plays the lab and its comparisons. Besides each `expect`, it checks that every figure has a value and no task starts out done. */
export function checkLab(lab: Lab, seed = lab.header.seed): FileProblem[] {
  const rehearsal = new Rehearsal(lab, new Run({ ...lab.header, seed }));
  rehearsal.playThrough(Infinity);
  return rehearsal.problems.length > 0
    ? rehearsal.problems
    : lab.steps.flatMap((_, index) => unmetInComparison(lab, index, seed));
}

function unmetInComparison(lab: Lab, index: number, seed: number | undefined): FileProblem[] {
  return comparedRuns({ ...lab, header: { ...lab.header, seed } }, index).flatMap((run) => {
    const varied = vary(run, run.with);
    if (!varied.ok) return varied.problems.map(({ message }) => ({ ...run.locate(['with']), message }));
    const trial = new Trial(varied.value);
    trial.advance();
    const unmet = run.expect ? unmetExpectations(trial.run.cluster.state(), run.expect) : [];
    return unmet.map(({ path, message }) => ({ ...run.locate(path), message }));
  });
}
