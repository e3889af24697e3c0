import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODES } from '../../../src/model/quorum';
import { STEP_NAMES } from '../../../src/scenario/steps';
import { knownSettings, SCOPES } from '../../../src/settings';
import { checkScenario } from '../../support/scenario';

describe('docs/scenarios.md', () => {
  const page = readFileSync(join(__dirname, '../../../docs/scenarios.md'), 'utf8');

  it('opens with a scenario that passes', () => {
    assert.equal(checkScenario(/```yaml\n([^`]+)```/.exec(page)![1]!).state().ledger.acked, 2);
  });

  it('names every step and every modelled setting', () => {
    const settings = SCOPES.flatMap((scope) => MODES.flatMap((mode) => knownSettings(scope, { mode }))).flatMap(
      ({ name, modelled }) => (modelled ? name : []),
    );
    assert.deepEqual(
      [...STEP_NAMES, ...settings].filter((name) => !page.includes(`\`${name}\``)),
      [],
    );
  });
});
