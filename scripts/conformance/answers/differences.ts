import { isDeepStrictEqual } from 'node:util';
import type { Entry } from './transcript';

const isTree = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const show = (value: unknown): string => JSON.stringify(value) ?? 'the default';

function* walk(path: string, expected: unknown, actual: unknown): Generator<string> {
  if (isDeepStrictEqual(expected, actual)) return;
  if (!isTree(expected) || !isTree(actual) || expected.length !== actual.length) {
    yield `${path}: expected ${show(expected)}, got ${show(actual)}`;
    return;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    yield* walk(`${path}.${key}`, expected[key], actual[key]);
  }
}

/** One line for each value that differs. */
export function differences(expected: readonly Entry[], actual: readonly Entry[]): string[] {
  const lines: string[] = [];
  for (let index = 0; index < Math.max(expected.length, actual.length); index++) {
    const [wanted, got] = [expected[index], actual[index]];
    if (!wanted || !got || wanted[0] !== got[0]) {
      return [...lines, `#${index + 1}: expected ${wanted?.[0] ?? 'the end'}, got ${got?.[0] ?? 'the end'}`];
    }
    lines.push(...walk(`#${index + 1} ${wanted[0]} `, wanted[1], got[1]));
  }
  return lines;
}
