import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../lib/cache';
import { KAFKA_VERSION } from '../../lib/maven';
import type { Tracks } from './chronicle';
import { digestOf, type Story } from './story';

const FOLDER = join(projectRoot, 'test', 'conformance', 'fixtures', 'stories');

const fileOf = ({ name }: Story): string => join(FOLDER, `${name}.json`);

/** What Kafka did. A recording of another release, or of other steps, does not count. */
export function readFixture(story: Story): Tracks {
  const file = fileOf(story);
  const fixture: { kafka?: string; story?: string; tracks?: Tracks } = existsSync(file)
    ? JSON.parse(readFileSync(file, 'utf8'))
    : {};
  if (fixture.tracks && fixture.kafka === KAFKA_VERSION && fixture.story === digestOf(story)) return fixture.tracks;
  throw new Error(`Kafka ${KAFKA_VERSION} has not played ${story.name} as it is now: run \`npm run conformance\``);
}

/** One track to a line, so that a change reads well in a diff. */
export function writeFixture(story: Story, tracks: Tracks): void {
  const lines = Object.keys(tracks)
    .sort()
    .map((name) => `${JSON.stringify(name)}: ${JSON.stringify(tracks[name])}`);
  const head = `"kafka": "${KAFKA_VERSION}", "story": "${digestOf(story)}"`;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(fileOf(story), `{${head}, "tracks": {\n${lines.join(',\n')}\n}}\n`);
}
