import { CHECKS, appliesTo } from '../../scripts/matrix/checks';
import { kafkajs } from '../../scripts/matrix/clients';
import { Trial } from '../../scripts/matrix/trial';

describe('kafkajs on its default settings', function () {
  this.timeout(180_000);
  const checks = CHECKS.filter((check) => appliesTo(kafkajs(), check));
  const outcomes = new Map<string, Promise<void>>();

  // These run in real time and mostly wait, so they all start at once, each on a cluster of its own.
  before(() => {
    for (const { claim, run } of checks) {
      const outcome = Trial.run(kafkajs(), run, { hurried: true });
      // Its test reports the failure.
      outcome.catch(() => undefined);
      outcomes.set(claim, outcome);
    }
  });

  after(() => Promise.allSettled(outcomes.values()));

  for (const { claim } of checks) it(claim, () => outcomes.get(claim));
});
