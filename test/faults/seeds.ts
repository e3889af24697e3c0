// `npm run faults -- FIRST LAST [MODE]` plays those seeds, and prints a shrunk scenario for each that fails.
import { MODES } from '../../src/model/quorum';
import { generate } from './generate';
import { counterexample } from './judge';

const MAX_FAILURES = 5;
const [from = '1', to = '10000', only] = process.argv.slice(2);
const modes = MODES.filter((mode) => only === undefined || mode === only);
if (modes.length === 0 || ![from, to].every((text) => /^\d+$/.test(text))) {
  console.error(`Usage: npm run faults -- FIRST LAST [${MODES.join('|')}]`);
  process.exit(2);
}
let [passed, failed] = [0, 0];
for (let seed = Number(from); seed <= Number(to) && failed < MAX_FAILURES; seed++) {
  for (const mode of modes) {
    const file = counterexample(generate(seed, mode));
    if (file) console.log(file);
    if (file) failed++;
    else passed++;
  }
  if (seed % 500 === 0) console.log(`# up to seed ${seed}`);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
