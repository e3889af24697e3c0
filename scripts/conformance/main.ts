// `npm run conformance [-- FILTER]`: records what Apache Kafka does, and compares the lab with it.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot } from '../lib/cache';
import { compareAnswers } from './answers';
import { recordDefaults } from './defaults';
import { MODES } from './modes';
import { recordRules } from './rules';
import { recordStories } from './stories';

/** The kinds of case whose comparison is their test, `test/conformance/KIND.test.ts`. */
const RECORDERS: Record<string, (name: string) => Promise<void>> = {
  rules: recordRules,
  defaults: recordDefaults,
  stories: recordStories,
};

function passesItsTest(kind: string): boolean {
  const args = [require.resolve('mocha/bin/mocha.js'), join('test', 'conformance', `${kind}.test.ts`)];
  return spawnSync(process.execPath, args, { cwd: projectRoot, stdio: 'inherit' }).status === 0;
}

async function main(filter: string): Promise<number> {
  const outcomes: (boolean | undefined)[] = [];
  const [wantedKind = '', name = ''] = filter.split('/');
  for (const [kind, record] of Object.entries(RECORDERS)) {
    if (filter !== '' && wantedKind !== kind) continue;
    await record(name);
    outcomes.push(passesItsTest(kind));
  }
  if (!Object.hasOwn(RECORDERS, wantedKind)) {
    const isChosen = (title: string): boolean => filter.split('|').some((part) => title.toLowerCase().includes(part));
    for (const mode of MODES) outcomes.push(await compareAnswers(mode, isChosen));
  }
  if (outcomes.some((outcome) => outcome !== undefined)) return outcomes.includes(false) ? 1 : 0;
  const kinds = ['answers', ...Object.keys(RECORDERS)].join(', ');
  console.error(
    `No case matches "${filter}". Give a kind (${kinds}), an area such as answers/fetch or kraft/answers/fetch, or part of a title.`,
  );
  return 2;
}

main(process.argv.slice(2).join(' ').toLowerCase()).then(
  (exitCode) => (process.exitCode = exitCode),
  (error: unknown) => {
    console.error(error);
    // Clusters that are still running end with this process.
    process.exit(1);
  },
);
