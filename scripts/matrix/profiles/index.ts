// npm run profiles [-- NAME…] [--trial NAME] [--jobs N] [--record]: each real client beside its simulated profile.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { SIMULATED_CLIENTS, type SimulatedClient } from '../../../src/model/client-steps';
import type { Client } from '../client';
import { CLIENTS } from '../clients';
import { inParallel, parseJobs } from '../parallel';
import { RealStage, SimulatedStage } from './stage';
import { TRIALS, type Findings } from './trials';

/** What the real clients did. A unit test holds the profiles to it. */
const RECORD = join(__dirname, '../../../test/unit/clients/real-findings.json');
const LOG_LINES = 15;

const PROGRAMS: Partial<Record<SimulatedClient, string>> = {
  java: 'java-3',
  'spring-kafka': 'spring',
  librdkafka: 'confluent-kafka',
};

type Trial = keyof typeof TRIALS;
type Recorded = Record<string, Partial<Record<Trial, Findings>>>;

function chosen<Name extends string>(what: string, known: readonly Name[], given: readonly string[]): Name[] {
  const unknown = given.find((name) => !known.includes(name as Name));
  if (unknown) throw new Error(`There is no ${what} "${unknown}". Choose from: ${known.join(', ')}.`);
  return known.filter((name) => given.length === 0 || given.includes(name));
}

async function observe(profile: SimulatedClient, client: Client, trial: Trial): Promise<Findings> {
  const stage = new RealStage(profile, client);
  try {
    return await TRIALS[trial](stage);
  } catch (error) {
    throw new Error([(error as Error).message, ...stage.log.slice(-LOG_LINES)].join('\n'), { cause: error });
  } finally {
    await stage.close();
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      trial: { type: 'string', multiple: true, default: [] },
      jobs: { type: 'string', default: '8' },
      record: { type: 'boolean', default: false },
    },
  });
  const jobs = parseJobs(values.jobs);
  const trials = chosen('trial', Object.keys(TRIALS) as Trial[], values.trial);
  const clients = chosen('client', SIMULATED_CLIENTS, positionals).map((profile) => {
    console.error(`Setting up ${profile}`);
    return { profile, client: (CLIENTS[PROGRAMS[profile] ?? profile] as () => Client)() };
  });
  const recorded = JSON.parse(readFileSync(RECORD, 'utf8')) as Recorded;
  const counts = { same: 0, different: 0 };
  const runs = trials.flatMap((trial) => clients.map((each) => ({ ...each, trial })));
  await inParallel(runs, jobs, async ({ profile, client, trial }) => {
    try {
      const real = await observe(profile, client, trial);
      const simulated = await TRIALS[trial](new SimulatedStage(profile));
      (recorded[profile] ??= {})[trial] = real;
      for (const [finding, value] of Object.entries(real)) {
        const isSame = isDeepStrictEqual(value, simulated[finding]);
        counts[isSame ? 'same' : 'different']++;
        const other = isSame ? '' : `, but simulated ${JSON.stringify(simulated[finding])}`;
        console.log(`${isSame ? 'same' : 'DIFFERENT'} ${client.title}: ${finding}: ${JSON.stringify(value)}${other}`);
      }
    } catch (error) {
      counts.different++;
      console.log(`FAILED ${client.title}: ${trial}: ${(error as Error).message}`);
    }
  });
  if (values.record) writeFileSync(RECORD, `${JSON.stringify(recorded, null, 2)}\n`);
  console.log(`${counts.same} findings agree, ${counts.different} do not`);
  if (counts.different > 0) process.exitCode = 1;
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
