// How fast `kafka-lab run` moves the clock. Each figure is for the whole command, start-up included.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { durationMs, type Duration } from '../../src/model/duration';
import { MODES } from '../../src/model/quorum';
import type { Step } from '../../src/model/steps';
import { tempFolder } from '../lib/temp';
import { CLI, median } from './common';

const ROUNDS = 3;

export interface Load {
  brokers: number;
  topics: number;
  partitions: number;
  /** Per topic, in a group of their own. */
  consumers: number;
  /** Per topic. */
  every?: Duration;
  length: Duration;
}

export const LOADS: Record<string, Load> = {
  '3 brokers, 6 partitions, 3 consumers, 10 records/s': {
    brokers: 3,
    topics: 1,
    partitions: 6,
    consumers: 3,
    every: '100ms',
    length: '4h',
  },
  'the same, idle': { brokers: 3, topics: 1, partitions: 6, consumers: 3, length: '1d' },
  '30 brokers, 3,000 partitions, 500 consumers, 100 records/s': {
    brokers: 30,
    topics: 50,
    partitions: 60,
    consumers: 10,
    every: '500ms',
    length: '10m',
  },
};

export function stepsOf({ topics, partitions, consumers, every, length }: Load): Step[] {
  const names = Array.from({ length: topics }, (_, index) => `t${index}`);
  const start = names.flatMap((topic): Step[] => [
    { createTopic: { name: topic, partitions, replicas: 3 } },
    ...Array.from({ length: consumers }, (_, index) => ({
      startConsumer: { name: `${topic}-c${index}`, group: `${topic}-g`, topics: [topic] },
    })),
    ...(every ? [{ startProducer: { name: `${topic}-p`, topic, every } }] : []),
  ]);
  // A run that did less work than it should would look fast.
  const records = every ? (0.9 * durationMs(length)) / durationMs(every) : 0;
  const groups = Object.fromEntries(names.map((topic) => [`${topic}-g`, { state: 'Stable' }]));
  return [
    ...start,
    { wait: length },
    { expect: { groups, ledger: { acked: { min: Math.floor(records * topics) }, lost: 0 } } },
  ];
}

export function benchSimulation(): void {
  const file = join(tempFolder('bench'), 'load.kafka-lab.yaml');
  console.log(`Simulation, in virtual seconds per wall second (median of ${ROUNDS})`);
  for (const [name, load, mode] of MODES.flatMap((mode) =>
    Object.entries(LOADS).map((row) => [...row, mode] as const),
  )) {
    writeFileSync(file, stringify({ mode, brokers: load.brokers, steps: stepsOf(load) }));
    const wallMs = Array.from({ length: ROUNDS }, () => {
      const startMs = performance.now();
      execFileSync(process.execPath, [CLI, 'run', file], { stdio: ['ignore', 'ignore', 'inherit'] });
      return performance.now() - startMs;
    });
    console.log(
      `  ${mode}: ${name}, for ${load.length}: ${Math.round(durationMs(load.length) / median(wallMs)).toLocaleString('en')}×`,
    );
  }
}
