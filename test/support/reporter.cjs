const { writeFileSync } = require('node:fs');
const { env } = require('node:process');
const { reporters } = require('mocha');

/** The usual report, and the totals in a file for `npm test` to add up. */
module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.once('end', () => {
      const { passes: passed, failures: failed } = runner.stats;
      if (env.KAFKA_LAB_TEST_TOTALS) writeFileSync(env.KAFKA_LAB_TEST_TOTALS, JSON.stringify({ passed, failed }));
    });
  }
};
