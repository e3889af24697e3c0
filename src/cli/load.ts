import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { version } from '../../package.json';
import { LIMITS } from '../model/limits';
import type { ClusterHeader, Step } from '../model/steps';
import { labSteps, readLab } from '../scenario/lab';
import type { Lab } from '../scenario/lab/lab';
import type { Path } from '../scenario/problems';
import { readScenario } from '../scenario/read';
import { versionWarning } from '../scenario/replay/write';
import type { Serving } from '../scenario/roster';
import { errorCode, errorMessage, printProblems, type Problem } from './output';

/** A scenario, or a whole lab with its solutions. */
export interface Playable {
  header: ClusterHeader;
  steps: readonly Step[];
  /** Set if it is a lab. */
  lab?: Lab;
  locate: (index: number, path?: Path) => { line: number; column: number };
}

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'You have no permission to read this file.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'This is not UTF-8 text. Save the file as UTF-8.',
};

/** Unless `fatal` is false, bytes that are not UTF-8 are a problem. */
export async function readText(file: string, { fatal } = { fatal: true }): Promise<string | Problem> {
  try {
    // One byte past the limit is enough to know, and a pipe has no size to ask for.
    const bytes = await buffer(createReadStream(file, { end: LIMITS.fileBytes }));
    if (bytes.length > LIMITS.fileBytes) return { message: `The file is larger than ${LIMITS.fileBytes >> 20} MiB.` };
    return new TextDecoder('utf-8', { fatal }).decode(bytes);
  } catch (error) {
    return { message: CAUSES[errorCode(error) ?? ''] ?? `Cannot read the file: ${errorMessage(error)}` };
  }
}

function parse(file: string, text: string, serving?: Serving): Playable | readonly Problem[] {
  if (/\.md$/i.test(file)) {
    const { lab, problems } = readLab(text, serving);
    return lab ? { header: lab.header, lab, ...labSteps(lab) } : problems;
  }
  const scenario = readScenario(text, serving);
  return scenario.problems.length > 0 ? scenario.problems : scenario;
}

/** Reads a lab if the name ends in `.md`, else a scenario. If it cannot be played, prints why and returns nothing. */
export async function loadPlayable(file: string, serving?: Serving): Promise<Playable | undefined> {
  const text = await readText(file);
  const result = typeof text === 'string' ? parse(file, text, serving) : [text];
  if (!('steps' in result)) {
    printProblems(file, result);
    return undefined;
  }
  const message = versionWarning(result.header, version);
  if (message !== undefined) printProblems(file, [{ message }]);
  return result;
}
