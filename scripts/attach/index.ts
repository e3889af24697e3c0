// `npm run attach [-- zookeeper kraft] [--no-editor]`: reads real Apache Kafka clusters on loopback. Needs Java 17 and Maven.
import { parseArgs } from 'node:util';
import { MODES, RELEASES } from '../conformance/modes';
import { checkAgreement, checkCopy, checkFailures, checkListeners, checkZnodes, populate } from './command-line';
import { checkEditor } from './editor';
import { SecureKafka } from './secure-kafka';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { 'no-editor': { type: 'boolean' } }, allowPositionals: true });
  const unknown = positionals.find((name) => !MODES.some((mode) => mode === name));
  if (unknown) throw new Error(`There is no mode "${unknown}". Choose from: ${MODES.join(', ')}.`);
  for (const mode of MODES.filter((each) => positionals.length === 0 || positionals.includes(each))) {
    console.log(`Apache Kafka ${RELEASES[mode]}`);
    const cluster = await SecureKafka.start(mode);
    const checks = [
      populate,
      checkAgreement,
      checkListeners,
      checkFailures,
      ...(mode === 'zookeeper' ? [checkZnodes] : []),
      checkCopy,
      ...(values['no-editor'] ? [] : [checkEditor]),
    ];
    try {
      for (const check of checks) await check(cluster);
    } finally {
      await cluster.close();
    }
  }
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
