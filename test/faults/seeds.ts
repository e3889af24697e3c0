// `npm run faults -- FIRST LAST` plays those seeds, and prints a shrunk scenario for each that fails.
import { generate } from './generate';
import { counterexample } from './judge';

const MAX_FAILURES = 5;
const [first = 1, last = 10_000] = process.argv.slice(2).map(Number);
let failed = 0;
let seed = first;
for (; seed <= last && failed < MAX_FAILURES; seed++) {
  const file = counterexample(generate(seed));
  if (file) {
    failed++;
    console.log(file);
  }
  if (seed % 500 === 0) console.log(`# up to seed ${seed}`);
}
console.log(`${seed - first - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
