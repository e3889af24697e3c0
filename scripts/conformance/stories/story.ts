import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Mode } from '../../../src/model/quorum';
import type { ClusterHeader, CreateTopic, StartConsumer, Step } from '../../../src/model/steps';
import { readScenario } from '../../../src/scenario/read';
import { projectRoot } from '../../lib/cache';

const FOLDER = join(projectRoot, 'test', 'conformance', 'stories');
const SUFFIX = '.kafka-lab.yaml';

export interface Story {
  name: string;
  /** The comment on its first line. */
  claim: string;
  header: ClusterHeader;
  /** The `createTopic` steps at its top. The story's clock starts once they are done. */
  topics: CreateTopic[];
  steps: Step[];
}

export function parseStory(name: string, text: string): Story {
  const { header, steps, problems } = readScenario(text);
  if (problems.length > 0)
    throw new Error(problems.map(({ line, message }) => `${name}:${line}: ${message}`).join('\n'));
  const topics: CreateTopic[] = [];
  for (const step of steps) {
    if (!('createTopic' in step)) break;
    topics.push(step.createTopic);
  }
  return { name, claim: /^# (.*)/.exec(text)?.[1] ?? '', header, topics, steps: steps.slice(topics.length) };
}

export function readStories(): Story[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(SUFFIX))
    .sort()
    .map((file) => parseStory(file.slice(0, -SUFFIX.length), readFileSync(join(FOLDER, file), 'utf8')));
}

/** Changes with anything that is played, and not with comments or layout. */
export function digestOf({ header, topics, steps }: Story): string {
  return createHash('sha256')
    .update(JSON.stringify([header, topics, steps]))
    .digest('hex')
    .slice(0, 16);
}

export const modeOf = ({ header }: Story): Mode => header.mode ?? 'zookeeper';

export const consumersOf = ({ steps }: Story): StartConsumer[] =>
  steps.flatMap((step) => ('startConsumer' in step ? step.startConsumer : []));

/** Those at its top, and those that it creates later. */
export const topicsOf = ({ topics, steps }: Story): CreateTopic[] => [
  ...topics,
  ...steps.flatMap((step) => ('createTopic' in step ? step.createTopic : [])),
];

/** Such a story needs a cluster of its own. */
export const harmsServers = ({ steps }: Story): boolean =>
  /"(broker-\d+|controller(-\d+)?)"/.test(JSON.stringify(steps));
