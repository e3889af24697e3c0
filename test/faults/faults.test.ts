import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readScenario } from '../../src/scenario/read';
import { generate } from './generate';
import { counterexample, judge } from './judge';

const regressions = join(__dirname, 'regressions');

describe('seeded fault runs', () => {
  for (let first = 1; first <= 300; first += 50) {
    it(`no order of faults breaks a promise, for seeds ${first} to ${first + 49}`, () => {
      for (let seed = first; seed < first + 50; seed++) {
        const file = counterexample(generate(seed));
        assert.ok(file === undefined, file);
      }
    });
  }

  for (const name of readdirSync(regressions)) {
    it(`holds for ${name}`, () => {
      const { header, steps, problems } = readScenario(readFileSync(join(regressions, name), 'utf8'));
      assert.deepEqual(problems, []);
      assert.equal(judge({ header, steps }).violation, undefined);
    });
  }

  it('ends the same, event for event, whether idle long polls are played or calculated', () => {
    for (let seed = 1; seed <= 25; seed++) {
      const [lazy, eager] = [true, false].map((lazyPolls) => judge(generate(seed), { lazyPolls }).cluster);
      assert.deepEqual(lazy!.sim.history.events, eager!.sim.history.events, `seed ${seed}`);
      assert.deepEqual(lazy!.state(), eager!.state(), `seed ${seed}`);
    }
  });
});
