import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkScenario } from '../../support/scenario';

const folder = join(__dirname, '..', '..', 'scenarios');

for (const file of readdirSync(folder).filter((name) => name.endsWith('.kafka-lab.yaml'))) {
  describe(file, () => {
    const text = readFileSync(join(folder, file), 'utf8');

    it('meets every expect for the seeds 1 to 50', () => {
      for (let seed = 1; seed <= 50; seed++) checkScenario(text, { seed });
    });

    it('gives the same JSON twice for one seed', () => {
      const json = (): string => {
        const cluster = checkScenario(text, { seed: 7 });
        return JSON.stringify({ state: cluster.state(), events: cluster.sim.history.events });
      };
      assert.equal(json(), json());
    });
  });
}
