import assert from 'node:assert/strict';
import { Watcher } from '../../../src/attach';
import { groupsOf } from '../../../src/attach/assemble';
import { History } from '../../../src/attach/history';
import { pauseAfter } from '../../../src/attach/watcher';
import { observedFeed } from '../../../src/extension/attach/feed';
import { observedRows } from '../../../src/extension/attach/rows';
import type { Row } from '../../../src/extension/trees/row';
import { describeEvent } from '../../../src/model/wording';
import { eventually } from '../../support/workbench';
import { consumer, Front, ORDERS } from './front';
import { group, sample, topic } from './samples';

describe('watching a cluster', () => {
  const front = new Front();
  const said = ({ events }: History): string => events.map(describeEvent).join('\n');

  it('records what changes without a cause, and a lost connection as a gap that heals', async () => {
    await front.start({}, ORDERS, consumer('c1', 'g'));
    await front.lab.waitFor({ groups: { g: { state: 'Stable' } } });
    const reader = front.reader();
    const watcher = new Watcher(reader, await reader.sample(), 10, () => undefined);
    const next = observedFeed(watcher, 'id', 'title');
    const { history } = watcher;
    const see = (pattern: RegExp): Promise<void> => eventually(() => assert.match(said(history), pattern));
    try {
      const frames = [next().message];
      await front.lab.apply({ stop: 'c1' });
      await see(/c1 is no longer a member of group g \(changed within the last/);
      front.down = true;
      front.cut();
      await eventually(() => assert.ok(history.gap !== undefined && watcher.pauseMs >= 40));
      frames.push(next().message);
      await front.lab.apply({ stop: 'broker-2' });
      await front.lab.waitFor({ brokers: { 2: { registered: false } } });
      front.down = false;
      await see(/No sample: Cannot reach[^]*answers again[^]*broker-2 is not in the metadata/);
      await see(/broker-2 left the ISR of orders-0/);
      await see(/broker-3 leads orders-1 in place of broker-2/);
      frames.push(next().message);
      assert.deepEqual(
        frames.map(({ sampling, origin }) => [sampling?.lost, origin !== null]),
        [
          [false, true],
          [true, false],
          [false, false],
        ],
      );
      assert.deepEqual(
        frames.flatMap(({ events }) => events),
        history.events,
      );
      assert.deepEqual(
        frames[1]?.lag.map(({ points }) => points.at(-1)?.[1]),
        [null],
      );
      assert.ok(history.events.every(({ cause }) => cause === null));
    } finally {
      watcher.close();
    }
  });

  it('waits longer after a slow sample and after each failure, up to a limit', () => {
    assert.deepEqual(
      [0, 1, 2, 2000].map((failures) => pauseAfter(2000, 5, failures)),
      [2000, 4000, 8000, 30_000],
    );
    assert.deepEqual([pauseAfter(2000, 7100, 0), pauseAfter(60_000, 5, 3)], [7000, 60_000]);
  });

  it('notices a rebalance that began and ended between two samples', () => {
    const history = new History(sample([1], { groups: { g: group({ a: { t: [0] }, b: { t: [1] } }) } }));
    history.add(sample([1], { timeMs: 2000, groups: { g: group({ a: { t: [0, 1] } }) } }));
    assert.match(
      said(history),
      /Group g has rebalanced, and is Stable, with 1 member, on broker-1 \(changed within the last 2 s\)$/,
    );
  });

  it('keeps a group while its coordinator is silent or new, and drops one that its coordinator no longer lists', () => {
    const homes = (leader: number): Parameters<typeof groupsOf>[1] => ({ __consumer_offsets: topic([[leader]]) });
    const nothingAt = (broker: number): Parameters<typeof groupsOf>[0] =>
      new Map([[broker, { groups: [], complete: true }]]);
    const before = { g: group({ a: {} }) };
    const kept = groupsOf(nothingAt(2), homes(1), before);
    assert.deepEqual([kept.g?.coordinator, kept.g?.lag, kept.g?.members], [null, null, before.g.members]);
    assert.ok(groupsOf(nothingAt(2), homes(2), before).g);
    assert.equal(groupsOf(nothingAt(1), homes(1), before).g, undefined);
  });

  it('bounds its history, which then begins with the state at that time', () => {
    const history = new History(sample([1, 2], { topics: { old: topic([[1]]) } }), 10);
    for (let step = 1; step <= 100; step++) history.add({ ...history.state, timeMs: step, controller: 1 + (step % 2) });
    assert.ok(history.events.length < 30);
    assert.ok(history.events.every(({ id }, index, all) => id === history.nextEventId - all.length + index));
    assert.match(said(history), /Topic old has 1 partition/);
  });

  it('offers no action in any tree, and shows what is not known as unknown', () => {
    const state = sample([0], {
      topics: { t: topic([[0]]) },
      groups: { g: group({ a: null }, { committed: { t: { 0: 1 } }, lag: { t: { 0: null } } }) },
      znodes: { '/controller': null },
      znodeStats: { '/controller': { version: 0, ephemeralOwner: 'broker-0' } },
    });
    const flat = (rows: Row[]): Row[] => rows.flatMap((row) => [row, ...flat(row.children?.() ?? [])]);
    const rows = flat(
      (['brokers', 'topics', 'groups', 'znodes', 'quorum'] as const).flatMap((view) =>
        observedRows(view, state, undefined),
      ),
    );
    assert.deepEqual(
      rows.flatMap(({ offers = [], buttons = [] }) => [...offers, ...buttons]),
      ['openZnode'],
    );
    assert.deepEqual(
      ['a', 'Lag'].map((label) => rows.find((row) => row.label === label)?.description),
      ['assignment unknown', 'unknown'],
    );
  });
});
