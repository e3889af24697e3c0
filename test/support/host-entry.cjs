// VS Code loads this in its extension host and calls `run`.
const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { env } = require('node:process');
const { Mocha } = require('mocha');

require('tsx/cjs');

exports.run = async function run() {
  const mocha = new Mocha({ reporter: require('./reporter.cjs'), timeout: 60_000, grep: env.KAFKA_LAB_TEST_GREP });
  const folder = join(module.path, '..', 'host');
  for (const file of readdirSync(folder).sort()) if (file.endsWith('.test.ts')) mocha.addFile(join(folder, file));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} host tests failed.`);
};
