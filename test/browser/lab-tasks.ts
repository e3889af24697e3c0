// What the words of each bundled lab's tasks tell the learner to do in the trees.
import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { eventually, type ViewName, type Workbench } from '../support/workbench';

export type Task = (code: Workbench) => Promise<void>;

export const click = (view: 'Groups' | 'Brokers' | 'Topics', row: string, action: string): Task => {
  return (code) => code.clickAction(code.row(view, row), action);
};

/** By lab and step. */
export const TASKS: Record<string, Record<string, Task>> = {
  'find-the-coordinator': {
    'negative-hash': async (code) => {
      await code.clickAction(code.view('Groups').locator('.pane-header'), 'Start Consumer…');
      await code.pick('Group');
      await code.answer('Its group.id', 'emails');
      await code.pick('Start Consumer');
    },
    'stop-coordinator': click('Groups', 'g1', 'Stop Coordinator'),
  },
  'join-a-group': {
    sync: async (code) => {
      await click('Groups', 'g1', 'Start Consumer…')(code);
      await code.pick('Start Consumer');
    },
  },
  'a-consumer-fails': { crash: click('Groups', 'c2', 'Crash'), stall: click('Groups', 'c3', 'Stall') },
  'a-broker-fails': {
    crash: click('Brokers', 'broker-2', 'Crash'),
    coordinator: click('Groups', 'g1', 'Crash Coordinator'),
  },
};

const withDefaults = (topic: string, title: string): Task => {
  return async (code) => {
    await click('Topics', topic, `${title}…`)(code);
    await code.pick(title);
  };
};

const changeSettings = (topic: string, settings: string): Task =>
  choose('Topics', topic, 'Change Settings…', ['The settings to change', settings]);

const choose = (view: ViewName, row: string, item: string, answer?: [prompt: string, text?: string]): Task => {
  return async (code) => {
    await code.contextMenu(await scrolledTo(code, view, row), item);
    if (answer) await code.answer(...answer);
  };
};

const scrollAndClick = (view: ViewName, row: string, action: string): Task => {
  return async (code) => code.clickAction(await scrolledTo(code, view, row), action);
};

const restartWith = (view: ViewName, client: string, fields: Record<string, [prompt: string, text: string]>): Task => {
  return async (code) => {
    await choose(view, client, 'Restart With Changes…')(code);
    for (const [field, answer] of Object.entries(fields)) {
      await code.pick(field);
      await code.answer(...answer);
    }
    await code.pick(`Restart ${client}`);
  };
};

const settings = (text: string): Record<string, [string, string]> => ({ Settings: ['The others stay', text] });

/** The rest of the course. Clicking through it all takes minutes, so that needs KAFKA_LAB_ALL_LABS=1. */
export const LATER_TASKS: Record<string, Record<string, Task>> = {
  'in-sync-replicas': {
    slow: async (code) => {
      await code.expand(await scrolledTo(code, 'Topics', 'orders-0'));
      await choose('Topics', 'broker-3', 'Slow Follower…', ['How much longer'])(code);
    },
    grow: click('Brokers', 'broker-3', 'Heal'),
  },
  'leader-epochs': {
    cut: choose('Topics', 'orders-0', 'Cut Leader from ZooKeeper'),
    truncate: click('Brokers', 'broker-2', 'Heal'),
    controller: choose('Brokers', 'Controller', 'Cut Controller from ZooKeeper'),
  },
  'losing-records': {
    power: choose('Brokers', 'broker-2', 'Power Off'),
    unclean: choose('Topics', 'orders', 'Elect Unclean Leaders'),
  },
  'moving-partitions': {
    start: choose('Topics', 'orders-0', 'Reassign…', ['The brokers that are to have it', '4, 3']),
    preferred: choose('Topics', 'orders', 'Elect Preferred Leaders'),
  },
  idempotence: { plain: choose('Topics', 'plain', 'Lose Next Acknowledgement') },
  transactions: {
    commit: scrollAndClick('Topics', 'p1', 'Commit Transaction'),
    coordinator: async (code) => {
      // The row is the first below the fold, where a tree has it, but a pointer cannot reach it.
      await code.view('Topics').getByRole('tree').press('End');
      await click('Topics', 'shop', 'Crash Transaction Coordinator')(code);
    },
  },
  'consumer-of-kafka-0-8': {
    herd: async (code) => {
      await click('Groups', 'g1', 'Start Kafka 0.8 Consumer…')(code);
      await code.pick('Start Consumer');
    },
    cut: choose('Groups', 'c1', 'Cut from ZooKeeper'),
  },
  'segments-and-indexes': { batch: withDefaults('orders', 'Produce Records') },
  retention: { size: changeSettings('clicks', 'retention.bytes=20000') },
  compaction: { offsets: changeSettings('__consumer_offsets', 'segment.bytes=1000') },
  'page-cache': { power: (code) => code.contextMenu(code.row('Brokers', 'broker-2'), 'Power Off') },
  'zero-copy': { sendfile: withDefaults('photos', 'Start Consumer') },
  'kraft-broker-crash': { crash: scrollAndClick('Brokers', 'broker-2', 'Crash') },
  'kraft-quorum': {
    crash: scrollAndClick('Brokers', 'Controller', 'Crash Controller'),
    restore: scrollAndClick('Brokers', 'controller-1', 'Restart'),
  },
  'kraft-rolling-restart': {
    slow: async (code) => {
      await scrollAndClick('Groups', 'g1', 'Start Consumer…')(code);
      await code.pick('Settings');
      await code.answer("Kafka's names", 'group.protocol=consumer');
      await code.pick('Start Consumer');
    },
  },
  'incident-slow-handler': { fix: restartWith('Groups', 'worker', settings('session.timeout.ms=900000')) },
  'incident-quick-restart': { clean: choose('Groups', 'c2', 'Restart') },
  'incident-poll-timeout': {
    fix: restartWith('Groups', 'worker', settings('max.poll.interval.ms=600000, session.timeout.ms=45000')),
  },
  'incident-join-timeout': { fix: restartWith('Groups', 'c2', settings('request.timeout.ms=65000')) },
  'incident-assignor-names': { fix: scrollAndClick('Groups', 'c3', 'Stop') },
  'incident-shared-group': {
    fix: restartWith('Groups', 'refunder', {
      Group: ['Its group.id', 'refunds'],
      ...settings('auto.offset.reset=earliest'),
    }),
  },
  'incident-acks-one': { fix: restartWith('Topics', 'p1', settings('acks=all')) },
  'incident-retry-duplicates': { fix: restartWith('Topics', 'p1', settings('enable.idempotence=true')) },
  'incident-skipped-record': { fix: restartWith('Groups', 'worker', settings('enable.auto.offset.store=false')) },
  'incident-open-transaction': { fix: scrollAndClick('Topics', 'importer', 'Restart') },
  'incident-breakpoint': {
    fix: restartWith(
      'Groups',
      'app',
      settings('session.timeout.ms=1800000, max.poll.interval.ms=1800000, group.instance.id=debug'),
    ),
  },
};
export const ALWAYS_CLICKED = ['segments-and-indexes', 'incident-breakpoint'];

/** A tree has only the rows that are in sight. The keys go down it, and then start again from the top. */
export async function scrolledTo(code: Workbench, view: ViewName, label: string): Promise<Locator> {
  const row = code.row(view, label);
  const tree = (await code.showView(view)).getByRole('tree');
  let tries = 0;
  await eventually(async () => {
    if (await row.isVisible()) return;
    await tree.press(tries++ % 10 === 0 ? 'Home' : 'PageDown');
    assert.fail(`${label} is not in the ${view} view`);
  });
  return row;
}
