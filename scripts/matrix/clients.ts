// The clients of the matrix. Each is downloaded and built in the cache when it is first asked for.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Batch } from '../../src/protocol';
import { cacheFolder } from '../lib/cache';
import { KAFKA_VERSION, mavenJars } from '../lib/maven';
import type { Client, Role } from './client';

const PROGRAMS = join(__dirname, 'programs');
const WINDOWS = process.platform === 'win32';
const codecs = Batch.COMPRESSION_TYPES;
/** These programs live for seconds, so starting quickly matters more than peak speed. */
export const JAVA = ['java', '-Xmx256m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];

function run(file: string, args: string[], cwd?: string): string {
  try {
    return execFileSync(file, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new Error(`${file} is not on the PATH`, { cause: error });
  }
}

function program(title: string, command: string[]): Client {
  return { title, codecs, command: (role, args) => [...command, role, ...args] };
}

function jvm(title: string, name: string, mainClass: string, coordinates: string[]): Client {
  const classes = cacheFolder('matrix', name);
  const classPath = [classes, join(mavenJars(name, coordinates), '*')].join(delimiter);
  const sources = ['Lines', 'Transactions', mainClass].map((source) => join(PROGRAMS, 'java', `${source}.java`));
  run('javac', ['-cp', classPath, '-d', classes, ...sources]);
  return program(title, [...JAVA, '-cp', classPath, mainClass]);
}

const withRoles = (client: Client, ...moreRoles: Role[]): Client => ({
  ...client,
  moreRoles: [...(client.moreRoles ?? []), ...moreRoles],
});

function java(version: string, loggerVersion: string): Client {
  const client = jvm(`Java ${version}`, `kafka-clients-${version}`, 'PlainClient', [
    `org.apache.kafka:kafka-clients:${version}`,
    `org.slf4j:slf4j-api:${loggerVersion}`,
    `org.slf4j:slf4j-simple:${loggerVersion}`,
  ]);
  return withRoles(client, 'transact', 'transform');
}

function springBoot(version: string): Client {
  return jvm(`Spring Boot ${version}`, `spring-boot-${version}`, 'SpringClient', [
    `org.springframework.boot:spring-boot-starter-kafka:${version}`,
  ]);
}

function pinnedVersion(file: string, dependency: string): string {
  return new RegExp(`${dependency}(?:==| v)(\\S+)`).exec(readFileSync(file, 'utf8'))?.[1] ?? '';
}

function python(name: string, script: string): Client {
  const folder = cacheFolder('matrix', 'python');
  const interpreter = join(folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  const requirements = join(PROGRAMS, 'python', 'requirements.txt');
  if (!existsSync(interpreter)) run(WINDOWS ? 'python' : 'python3', ['-m', 'venv', folder]);
  run(interpreter, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', requirements]);
  const title = `${name} ${pinnedVersion(requirements, name)}`;
  return program(title, [interpreter, '-u', '-B', join(PROGRAMS, 'python', script)]);
}

function go(name: string, folder: string): Client {
  const binary = join(cacheFolder('matrix', 'go'), WINDOWS ? `${folder}.exe` : folder);
  run('go', ['build', '-buildvcs=false', '-o', binary, `./${folder}`], join(PROGRAMS, 'go'));
  return program(`${name} ${pinnedVersion(join(PROGRAMS, 'go', 'go.mod'), name)}`, [binary]);
}

function kcat(): Client {
  const [, version, library] = /Version (\S+) .*(librdkafka \S+)/.exec(run('kcat', ['-V'])) ?? [];
  return {
    title: `kcat ${version} (${library})`,
    codecs,
    readyMade: true,
    // Its default is acks=all.
    command: (role, [bootstrap = '', topic = '', third = '']) => [
      ...['kcat', '-b', bootstrap, '-Z'],
      ...(role === 'produce'
        ? ['-P', '-t', topic, '-K:', '-H', 'origin=matrix', '-z', third]
        : ['-u', '-f', 'record %k:%s:%h\\n', '-X', 'auto.offset.reset=earliest', '-G', third, topic]),
    ],
  };
}

export function kafkajs(): Client {
  const { version } = JSON.parse(readFileSync(require.resolve('kafkajs/package.json'), 'utf8')) as { version: string };
  return {
    ...program(`kafkajs ${version}`, [process.execPath, join(PROGRAMS, 'kafkajs.mjs')]),
    moreRoles: ['transact'],
    // It has no other codec built in.
    codecs: ['none', 'gzip'],
    sharedAssignor: 'org.apache.kafka.clients.consumer.RoundRobinAssignor',
  };
}

export const CLIENTS: Record<string, () => Client> = {
  'java-3': () => java(KAFKA_VERSION, '1.7.36'),
  'java-4': () => withRoles(java('4.4.0', '2.0.20'), 'reconcile'),
  spring: () => withRoles(springBoot('4.2.0'), 'reconcile'),
  kcat,
  'confluent-kafka': () => withRoles(python('confluent-kafka', 'with_confluent.py'), 'transact', 'reconcile'),
  'kafka-python': () => python('kafka-python', 'with_kafka_python.py'),
  kafkajs,
  'franz-go': () => withRoles(go('franz-go', 'franz'), 'transact', 'reconcile'),
  sarama: () => go('sarama', 'sarama'),
};
