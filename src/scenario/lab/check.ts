import type { FileProblem } from '../problems';
import { Run } from '../run';
import type { Lab } from './lab';
import { Rehearsal } from './rehearsal';

/** Plays the whole lab. Besides each `expect`, it checks that every figure has a value and no task starts out done. */
export function checkLab(lab: Lab, seed = lab.header.seed): FileProblem[] {
  const rehearsal = new Rehearsal(lab, new Run({ ...lab.header, seed }));
  rehearsal.playThrough(Infinity);
  return rehearsal.problems;
}
