// Asks real clients and brokers which configs they accept, and keeps the answers for `npm test` to hold the rules to.
// Needs Java, Maven, Python and Go. Name judges as arguments to ask only those again.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { MODES, VERSIONS } from '../../src/settings/definitions';
import { type RealKafka, withKafka } from '../conformance/kafka';
import { cacheFolder, projectRoot } from '../lib/cache';
import { KAFKA_VERSION, kafkaJars, KRAFT_VERSION } from '../lib/maven';
import { JAVA } from '../matrix/clients';
import { type Answer, casesFor, type Fixture, type Judge, JUDGES } from './judges';

const PROGRAMS = join(__dirname, 'programs');
const FIXTURE = join(projectRoot, 'test/unit/settings/fixtures/verdicts.json');

/** The command that reads cases, one a line, and prints an answer to each. */
function program(judge: Judge): string[] {
  if (judge === 'kafkajs') return [process.execPath, join(PROGRAMS, 'kafkajs.mjs')];
  if (judge.startsWith('java')) {
    const jars = kafkaJars(JUDGES[judge].mode === 'kraft' ? KRAFT_VERSION : KAFKA_VERSION);
    return [...JAVA, '-cp', join(jars, '*'), join(PROGRAMS, 'Verdicts.java')];
  }
  if (judge === 'sarama' || judge.endsWith('-go')) {
    const binary = join(cacheFolder('verdicts'), 'go-clients');
    execFileSync('go', ['build', '-buildvcs=false', '-o', binary, '.'], {
      cwd: join(PROGRAMS, 'go'),
      stdio: 'inherit',
    });
    return [binary];
  }
  const python = join(cacheFolder('verdicts', 'python'), 'bin/python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', cacheFolder('verdicts', 'python')]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '-r', join(PROGRAMS, 'requirements.txt')]);
  return [python, '-B', join(PROGRAMS, 'verdicts.py')];
}

function ask(judge: Judge, { bootstrap }: RealKafka): Promise<Record<string, Answer>> {
  const lines = [...casesFor(judge).keys()];
  const [file = '', ...args] = program(judge);
  return new Promise((resolve, reject) => {
    execFile(file, [...args, judge, bootstrap], { timeout: 600_000, maxBuffer: 1 << 28 }, (error, stdout, stderr) => {
      const answers = stdout.split('\n').filter((line) => /^(accepted|refused|rejected)/.test(line)) as Answer[];
      if (error || answers.length !== lines.length)
        reject(new Error(`${judge} gave ${answers.length} of ${lines.length} answers:\n${stderr.slice(-2000)}`));
      else
        resolve(Object.fromEntries(answers.map((answer, index) => [lines[index], answer])) as Record<string, Answer>);
    }).stdin?.end(`${lines.join('\n')}\n`);
  });
}

/** Creates the topic that the consumers read, with too few replicas for its min ISR, and writes to it. */
async function writeBelowMinIsr({ bootstrap }: RealKafka): Promise<Answer> {
  const kafka = new Kafka({ brokers: [bootstrap], logLevel: logLevel.NOTHING });
  const [admin, producer] = [kafka.admin(), kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner })];
  try {
    const configEntries = [{ name: 'min.insync.replicas', value: '2' }];
    await admin.createTopics({
      topics: [{ topic: 'verdicts', numPartitions: 1, replicationFactor: 1, configEntries }],
      waitForLeaders: false,
    });
    await producer.connect();
    return await producer.send({ topic: 'verdicts', acks: -1, messages: [{ value: 'a' }] }).then(
      () => 'accepted',
      (error: unknown) => `rejected: ${String(error)}` as const,
    );
  } finally {
    await Promise.all([admin.disconnect(), producer.disconnect()]);
  }
}

async function main(): Promise<void> {
  const wanted = process.argv.slice(2);
  const fixture = (
    existsSync(FIXTURE) ? JSON.parse(readFileSync(FIXTURE, 'utf8')) : { answers: {}, minIsr: {} }
  ) as Fixture;
  const config = {
    'group.initial.rebalance.delay.ms': 0,
    'offsets.topic.num.partitions': 1,
    'offsets.topic.replication.factor': 1,
    'transaction.state.log.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
  };
  for (const mode of MODES) {
    const judges = (Object.keys(JUDGES) as Judge[]).filter(
      (judge) => JUDGES[judge].mode === mode && (wanted.length === 0 || wanted.includes(judge)),
    );
    if (judges.length === 0) continue;
    await withKafka({ mode, brokers: 1, config }, async (kafka) => {
      fixture.minIsr[VERSIONS[mode]] = await writeBelowMinIsr(kafka);
      for (const judge of judges) {
        fixture.answers[judge] = await ask(judge, kafka);
        console.log(`${judge}: ${Object.keys(fixture.answers[judge]).length} verdicts`);
        writeFileSync(FIXTURE, `${JSON.stringify(fixture, null, 1)}\n`);
      }
    });
  }
}

void main();
