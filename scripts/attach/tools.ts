// Kafka's own command-line tools, and ours.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLI } from '../bench/common';
import { QUICK_JVM } from '../conformance/java-process';
import { type Mode, RELEASES } from '../conformance/modes';
import { kafkaJars } from '../lib/maven';

const run = promisify(execFile);
const OUTPUT = { maxBuffer: 256 * 1024 * 1024 };

export const TOOLS = {
  topics: 'org.apache.kafka.tools.TopicCommand',
  groups: 'org.apache.kafka.tools.consumer.group.ConsumerGroupCommand',
  consumer: 'org.apache.kafka.tools.consumer.ConsoleConsumer',
  producer: 'org.apache.kafka.tools.VerifiableProducer',
};

/** The JVM's options trade peak speed for a quick start, which favours a tool that runs for seconds. */
export const javaArguments = (mode: Mode, main: string, args: string[]): string[] => [
  ...QUICK_JVM,
  '-cp',
  join(kafkaJars(RELEASES[mode]), '*'),
  main,
  ...args,
];

export const kafkaTool = async (mode: Mode, main: string, ...args: string[]): Promise<string> =>
  (await run('java', javaArguments(mode, main, args), OUTPUT)).stdout;

/** Resolves whatever its exit code. */
export const inspectWith = (cli: string, args: string[]): Promise<{ stdout: string; stderr: string; code?: number }> =>
  run(process.execPath, [cli, 'inspect', ...args], OUTPUT).catch(
    (failure: { stdout: string; stderr: string }) => failure,
  );

export const inspect = (...args: string[]): ReturnType<typeof inspectWith> => inspectWith(CLI, args);

/** The rows of the tables that `kafka-consumer-groups` prints, by column name. */
export function tableRows(output: string): Record<string, string | undefined>[] {
  let columns: { name: string; start: number }[] = [];
  return output.split('\n').flatMap((line) => {
    if (line.startsWith('GROUP '))
      columns = [...line.matchAll(/[#A-Z-]+( \(ID\))?/g)].map(({ 0: name, index }) => ({ name, start: index }));
    else if (line.trim() === '') columns = [];
    else if (columns.length > 0)
      return [
        Object.fromEntries(
          columns.map(({ name, start }, index) => [name, line.slice(start, columns[index + 1]?.start).trim()]),
        ),
      ];
    return [];
  });
}
