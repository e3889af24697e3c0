// Plays the stories on real Kafka. This is the only code that writes their fixtures.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../../src/engine/collections';
import { OFFSETS_TOPIC } from '../../../src/model/names';
import { withKafka, type RealKafka } from '../kafka';
import { writeFixture } from './fixtures';
import { classArchive, jvmOptions } from './java';
import { RealAdmin } from './real-admin';
import { RealClient, WARM_UP_TOPIC } from './real-client';
import { RealPlayer } from './real-player';
import { harmsBrokers, readStories, type Story } from './story';

/** Stories mostly wait, but each of their clients is a JVM. */
const STORIES_AT_ONCE = 3;
/** Keeps their first steps from competing for the processor. */
const STAGGER_MS = 2300;

const createWarmUpTopic = (kafka: RealKafka): Promise<void> =>
  new RealAdmin(kafka).createTopic({ name: WARM_UP_TOPIC, assignment: [[1]] });

/** Runs a broker and a client once, so that they archive their classes. */
async function archiveClasses(): Promise<void> {
  if (existsSync(classArchive('broker')) && existsSync(classArchive('client'))) return;
  const config = { 'offsets.topic.num.partitions': 1 };
  await withKafka({ brokers: 1, config, jvmOptions: jvmOptions('broker'), logLevel: 'INFO' }, async (kafka) => {
    await new RealAdmin(kafka).createTopic({ name: OFFSETS_TOPIC, assignment: [[1]] });
    await createWarmUpTopic(kafka);
    await (await RealClient.prepare(kafka, { name: 'producer' })).jvm.stop();
    await kafka.broker(1).stop();
  });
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
  await archiveClasses();
  const clusters = groupBy(stories, (story) =>
    harmsBrokers(story) ? story.name : JSON.stringify([story.header, story.topics[0]]),
  );
  for (const sharing of clusters.values()) {
    const { brokers, config } = (sharing[0] as Story).header;
    await withKafka({ brokers, config, jvmOptions: jvmOptions('broker'), logLevel: 'INFO' }, async (kafka) => {
      await createWarmUpTopic(kafka);
      while (sharing.length > 0) await recordTogether(kafka, sharing.splice(0, STORIES_AT_ONCE));
    });
  }
}
