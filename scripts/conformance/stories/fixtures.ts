import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fixturePath, RELEASES } from '../modes';
import type { Tracks } from './chronicle';
import { digestOf, modeOf, type Story } from './story';

const fileOf = (story: Story): string => fixturePath(modeOf(story), 'stories', `${story.name}.json`);

/** What Kafka did. A recording of another release, or of other steps, does not count. */
export function readFixture(story: Story): Tracks {
  const [file, release] = [fileOf(story), RELEASES[modeOf(story)]];
  const fixture: { kafka?: string; story?: string; tracks?: Tracks } = existsSync(file)
    ? JSON.parse(readFileSync(file, 'utf8'))
    : {};
  if (fixture.tracks && fixture.kafka === release && fixture.story === digestOf(story)) return fixture.tracks;
  throw new Error(`Kafka ${release} has not played ${story.name} as it is now: run \`npm run conformance\``);
}

/** One track to a line, so that a change reads well in a diff. */
export function writeFixture(story: Story, tracks: Tracks): void {
  const lines = Object.keys(tracks)
    .sort()
    .map((name) => `${JSON.stringify(name)}: ${JSON.stringify(tracks[name])}`);
  const head = `"kafka": "${RELEASES[modeOf(story)]}", "story": "${digestOf(story)}"`;
  mkdirSync(dirname(fileOf(story)), { recursive: true });
  writeFileSync(fileOf(story), `{${head}, "tracks": {\n${lines.join(',\n')}\n}}\n`);
}
