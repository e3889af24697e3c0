// Plays the stories on real Kafka. This is the only code that writes their fixtures.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../../src/engine/collections';
import { OFFSETS_TOPIC } from '../../../src/model/names';
import { DEFAULT_CONTROLLERS } from '../../../src/model/quorum';
import { archiveServers, withKafka, type RealKafka } from '../kafka';
import type { Mode } from '../modes';
import { writeFixture } from './fixtures';
import { clientArchive } from './java';
import { RealAdmin } from './real-admin';
import { RealClient, WARM_UP_TOPIC } from './real-client';
import { GROUP_LOGGER } from './real-logs';
import { RealPlayer } from './real-player';
import { harmsServers, modeOf, readStories, type Story } from './story';

/** Stories mostly wait, but each of their clients is a JVM. */
const STORIES_AT_ONCE = 3;
/** Keeps their first steps from competing for the processor. */
const STAGGER_MS = 2300;

const createWarmUpTopic = (kafka: RealKafka): Promise<void> =>
  new RealAdmin(kafka).createTopic({ name: WARM_UP_TOPIC, assignment: [[1]] });

async function runAClient(kafka: RealKafka): Promise<void> {
  await new RealAdmin(kafka).createTopic({ name: OFFSETS_TOPIC, assignment: [[1]] });
  await createWarmUpTopic(kafka);
  await (await RealClient.prepare(kafka, { name: 'producer' })).jvm.stop();
}

/** Runs the servers and a client once, so that they archive their classes. */
async function archiveClasses(mode: Mode): Promise<void> {
  await archiveServers(mode, runAClient);
  if (existsSync(clientArchive(mode))) return;
  await withKafka({ mode, brokers: 1, config: { 'offsets.topic.num.partitions': 1 } }, runAClient);
}

async function recordTogether(kafka: RealKafka, stories: readonly Story[]): Promise<void> {
  const players = stories.map((story) => new RealPlayer(kafka, story));
  try {
    // No JVM starts while a story's clock runs, but for a broker that the story restarts.
    await Promise.all(players.map((player) => player.prepare()));
    await Promise.all(players.map((player, index) => sleep(index * STAGGER_MS).then(() => player.play())));
  } finally {
    await Promise.all(players.map((player) => player.close()));
  }
  for (const player of players) {
    writeFixture(player.story, await player.tracks());
    console.log(`Kafka played ${player.story.name}`);
  }
}

/** Records the stories whose name matches, or all. It needs a JDK, Maven and POSIX signals. */
export async function recordStories(filter: string | RegExp = ''): Promise<void> {
  const stories = readStories().filter(({ name }) => new RegExp(filter).test(name));
  if (stories.length === 0) throw new Error(`No story in test/conformance/stories matches "${filter}".`);
  for (const mode of new Set(stories.map(modeOf))) await archiveClasses(mode);
  const clusters = groupBy(stories, (story) =>
    harmsServers(story) ? story.name : JSON.stringify([story.header, story.topics[0]]),
  );
  for (const sharing of clusters.values()) {
    const { mode = 'zookeeper', brokers, controllers = DEFAULT_CONTROLLERS, config } = (sharing[0] as Story).header;
    await withKafka({ mode, brokers, controllers, config, logLevel: 'INFO', debug: [GROUP_LOGGER] }, async (kafka) => {
      await createWarmUpTopic(kafka);
      while (sharing.length > 0) await recordTogether(kafka, sharing.splice(0, STORIES_AT_ONCE));
    });
  }
}
