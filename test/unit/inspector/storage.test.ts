import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import type { Cluster } from '../../../src/engine/cluster';
import { searchIndex } from '../../../src/engine/log/index-search';
import { paint } from '../../../src/extension/inspector/pictures';
import { formatClock, parseClock } from '../../../src/model/duration';
import type { Focus, PictureName, SubjectOf, Views } from '../../../src/model/inspector';
import type { RecordCell } from '../../../src/model/inspector-storage';
import { lookupSteps } from '../../../src/model/lookup-steps';
import { labSteps, readLab } from '../../../src/scenario/lab';
import { Run } from '../../../src/scenario/run';
import { checkScenario } from '../../support/scenario';

/** The cluster at the end of a bundled lab's step, so that the figures in its words are checked too. */
function after(name: string, stepId: string): Cluster {
  const { lab } = readLab(readFileSync(join(__dirname, '../../../labs', `${name}.lab.md`), 'utf8'));
  assert.ok(lab);
  const run = new Run(lab.header);
  const steps = lab.steps.slice(0, lab.steps.findIndex(({ id }) => id === stepId) + 1);
  assert.equal(run.finish(labSteps({ ...lab, steps }).steps), undefined);
  return run.cluster;
}

function view<Name extends PictureName>(
  name: Name,
  cluster: Cluster,
  subject: SubjectOf<Name>,
  focus: Focus = {},
): Views[Name] {
  const drawing = paint(name, cluster, subject, focus);
  if (typeof drawing === 'string') assert.fail(drawing);
  return drawing.view as Views[Name];
}

const replica = (topic: string, broker = 1) => ({ topic, partition: 0, broker });

function words(cell: RecordCell): string {
  if (cell.kind === 'more') return `${cell.count} more`;
  if (cell.kind === 'gap') return `gap ${cell.offset}-${cell.lastOffset}`;
  return `${cell.offset} ${cell.key}=${cell.kind === 'record' ? cell.value : cell.kind}${cell.superseded ? ' (old)' : ''}`;
}

describe('the picture of segments', () => {
  it('shows three records as one batch of 85 bytes, 61 of them header', () => {
    const { batches, batch } = view('segments', after('segments-and-indexes', 'batch'), replica('orders'));
    assert.deepEqual([batches.items.length, batch?.sizeBytes], [1, 85]);
    assert.equal(
      batch?.fields.reduce((sum, { bytes }) => sum + bytes, 0),
      61,
    );
    assert.equal(batch?.fields.find(({ name }) => name === 'batchLength')?.value, '73');
    assert.deepEqual(batch?.cells.map(words), ['0 null=a', '1 null=b', '2 null=c']);
  });

  it('lists the chosen batch among its neighbours, with positions and index entries', () => {
    const focus = { segment: 34477850018, batch: 34477850043 };
    const { segments, batches } = view('segments', after('segments-and-indexes', 'roll'), replica('clicks'), focus);
    assert.deepEqual(
      segments.items.map(({ sizeBytes, role, logStartAt, highWatermarkAt }) => [
        sizeBytes,
        role,
        logStartAt,
        highWatermarkAt,
      ]),
      [
        [50_000, 'closed', 0, null],
        [50_000, 'closed', null, null],
        [20_000, 'active', null, 20_000],
      ],
    );
    assert.deepEqual([batches.before, batches.after], [22, 22]);
    assert.deepEqual(
      batches.items.filter(({ indexed }) => indexed).map(({ position }) => position),
      [25_000],
    );
  });

  it('keeps a held read’s list and slice while the log rolls and loses segments', () => {
    const { read, deleted } = view('segments', after('retention', 'read'), replica('clicks'));
    assert.deepEqual([read?.fromOffset, read?.toOffset, read?.ending], [20, 30, 'renamed']);
    assert.deepEqual(
      read?.files.items.map(({ baseOffset, listedThen, now }) => `${baseOffset} ${listedThen} ${now}`),
      ['20 true renamed', '30 true renamed', '40 true listed', '50 false listed'],
    );
    assert.deepEqual(
      deleted.items.map(({ removedAtMs }) => removedAtMs),
      [390_000, 390_000],
    );
  });

  it('shows a read under way, and its failure once the file is removed', () => {
    const ending = (step: string) => view('segments', after('retention', step), replica('clicks')).read?.ending;
    assert.deepEqual([ending('active'), ending('too-slow')], [null, 'removed']);
  });

  it('ends a held read when its broker goes down', () => {
    const cluster = checkScenario(`
      brokers: 1
      steps:
        - createTopic: { name: t }
        - produce: { topic: t, values: [a] }
        - wait: 1s
        - lookUp: { topic: t, offset: 0, hold: 1m }
        - wait: 1s
        - crash: broker-1
        - wait: 1s
    `);
    assert.equal(view('segments', cluster, replica('t')).read?.ending, 'brokerDown');
  });

  it('shows what compaction has left: gaps, a tombstone with its horizon, and values that it could not know were old', () => {
    const { keys, segments, batch } = view('segments', after('compaction', 'tombstone'), replica('prices'), {
      segment: 4,
      batch: 6,
    });
    assert.deepEqual(
      keys?.map(({ cells }) => cells.map(words)),
      [['gap 0-3'], ['gap 4-4', '5 apple=12 (old)', '6 plum=tombstone', '7 pear=22'], ['8 apple=13']],
    );
    assert.deepEqual(
      segments.items.map(({ role }) => role),
      ['clean', 'clean', 'active'],
    );
    const field = (name: string) => batch?.fields.find((one) => one.name === name)?.value;
    assert.deepEqual([field('attributes'), field('baseTimestamp')], ['delete horizon', '01:30.000']);
  });

  it('reads the records of __consumer_offsets', () => {
    const { keys } = view('segments', after('compaction', 'offsets'), replica('__consumer_offsets'));
    const records = keys?.[0]?.cells
      .filter(({ kind }) => kind === 'record')
      .map((cell) => words(cell).replace(/^\d+ /, ''));
    assert.deepEqual(records, ['group g1=generation 3, 1 member', 'g1, prices-0=offset 13 (old)']);
  });

  it('names a transaction’s marker', () => {
    const cluster = checkScenario(`
      brokers: 1
      steps:
        - createTopic: { name: t }
        - startProducer: { name: p, config: { transactional.id: x } }
        - wait: 5s
        - beginTransaction: p
        - produce: { topic: t, producer: p, values: [a] }
        - commitTransaction: p
        - wait: 5s
    `);
    const { batch } = view('segments', cluster, replica('t'));
    assert.deepEqual(batch?.cells, [{ kind: 'marker', offset: 1, key: null, value: 'commit' }]);
  });
});

describe('the picture of a lookup', () => {
  const told = (cluster: Cluster, topic: string): string[] => {
    const { last, epochMs } = view('lookup', cluster, { topic, partition: 0 });
    return last ? lookupSteps(last, epochMs).map(({ text }) => text) : [];
  };

  it('probes the slots that Kafka’s binary search does, by relative offset', () => {
    const cluster = after('segments-and-indexes', 'offset');
    const { last } = view('lookup', cluster, { topic: 'clicks', partition: 0 });
    assert.deepEqual(
      last?.trace?.offsetSearch.probes.map(({ slot }) => slot),
      [0, 4, 6, 5],
    );
    assert.match(
      told(cluster, 'clicks').join('\n'),
      /34477850045 − 34477850018 = 27[^]*offset 25 starts at byte 25000[^]*3 headers/,
    );
    assert.equal(last?.record?.value, '78…');
  });

  it('goes by time through both indexes', () => {
    const { last, epochMs } = view('lookup', after('segments-and-indexes', 'time'), { topic: 'clicks', partition: 0 });
    assert.ok(last?.trace?.timeSearch);
    const stages = new Set(lookupSteps(last, epochMs).map(({ stage }) => stage));
    assert.deepEqual([...stages], ['segment', 'timeIndex', 'offsetIndex', 'scan', 'record']);
    const { entries, slot } = last.trace.timeSearch;
    assert.equal(entries[slot ?? -1]?.key, last.lookup.timeEntry?.timestamp);
  });

  it('ends at the greatest entry that is not above the target, in small and large indexes', () => {
    fc.assert(
      fc.property(fc.oneof(fc.nat(12), fc.nat(5000)), fc.nat(16_000), (size, drawn) => {
        const sought = drawn % (3 * size + 6);
        const { slot, probes, entries } = searchIndex(size, 8, (at) => ({ key: 3 * at + 3, value: at }), sought);
        const expected = Math.min(size, Math.floor(sought / 3)) - 1;
        assert.equal(slot, expected < 0 ? null : expected);
        assert.ok(probes.length <= 15 && entries.length <= 24);
      }),
      { numRuns: 500 },
    );
  });

  it('says why there is no record, and forgets a deleted topic’s lookup', () => {
    const start = `
      steps:
        - createTopic: { name: t, startOffset: 10 }
        - lookUp: { topic: t, offset: 3 }`;
    assert.match(told(checkScenario(start), 't').join(), /before the first segment.*OFFSET_OUT_OF_RANGE/);
    const again = `${start}
        - deleteTopic: t
        - wait: 5s
        - createTopic: { name: t }`;
    assert.deepEqual(told(checkScenario(again), 't'), []);
  });

  it('takes a time as the clock shows it', () => {
    for (const ms of [0, 67_200, 3_600_000, 90_061_001]) assert.equal(parseClock(formatClock(ms, 3)), ms);
    assert.deepEqual(['1:99', '', '12'].map(parseClock), [undefined, undefined, undefined]);
  });
});

describe('the picture of the page cache', () => {
  it('keeps acknowledged pages dirty through a crash, and has none after a power loss', () => {
    const crashed = view('pageCache', after('page-cache', 'crash'), replica('solo', 2));
    assert.deepEqual(crashed.pages.items, Array(5).fill('dirty'));
    assert.deepEqual([crashed.durableOffset, crashed.endOffset, crashed.writeBackAtMs], [0, 5, 35_000]);
    const off = view('pageCache', after('page-cache', 'power'), replica('solo', 2));
    assert.deepEqual([off.machine, off.pages.items], ['poweredOff', Array(5).fill('absent')]);
  });

  it('follows page 4100 through slots 1, 0 and 4, and marks the way to dirty pages', () => {
    const cluster = checkScenario(`
      brokers: 1
      steps:
        - createTopic: { name: t }
        - produce: { topic: t, values: [${Array(17).fill('a').join()}], size: 1000000 }
        - wait: 5s
        - sync: broker-1
        - produce: { topic: t, values: [b] }
        - wait: 1s
    `);
    const { page } = view('pageCache', cluster, replica('t'), { page: 4100 });
    assert.deepEqual(
      page?.levels.map(({ slot, slots }) => [slot, slots[slot]]),
      [
        [1, 'dirty'],
        [0, 'dirty'],
        [4, 'clean'],
      ],
    );
  });

  it('stops at an empty slot for a page that has been evicted', () => {
    const { page, readers } = view('pageCache', after('page-cache', 'readers'), replica('clicks', 3), { page: 5 });
    assert.deepEqual([page?.status, page?.height, page?.levels.length], ['absent', 2, 1]);
    assert.deepEqual(
      readers.items.filter(({ misses }) => misses > 0).map(({ node }) => node),
      ['late'],
    );
  });
});

describe('the picture of zero copy', () => {
  it('counts the copies of a real fetch, with one more by DMA after a miss', () => {
    const cluster = after('zero-copy', 'miss');
    const counts = (focus: Focus): number[][] =>
      Object.values(view('zeroCopy', cluster, { broker: 1 }, focus).costs).map(
        (cost) => Object.values(cost) as number[],
      );
    assert.deepEqual(counts({ reader: 'c1' }), [
      [2, 4, 1, 2, 40_144],
      [1, 2, 1, 1, 20_072],
      [1, 2, 1, 0, 0],
    ]);
    assert.equal(view('zeroCopy', cluster, { broker: 1 }).reader, 'late');
    assert.deepEqual(
      counts({}).map(([, , dmaCopies]) => dmaCopies),
      [2, 2, 2],
    );
  });
});

describe('the pictures of storage', () => {
  it('stay small however long the log is, and change nothing', () => {
    const cluster = checkScenario(`
      brokers: 1
      config: { log.cleaner.enable: false }
      steps:
        - createTopic: { name: t, config: { cleanup.policy: compact, segment.bytes: 200000, index.interval.bytes: 1 } }
        - startConsumer: { name: c, group: g, topics: [t] }
        - startProducer: { name: p, topic: t, every: 5ms, size: 1000, keys: 500 }
        - wait: 20s
        - lookUp: { topic: t, offset: 1500, hold: 1m }
    `);
    const before = JSON.stringify(cluster.state());
    for (const name of ['segments', 'lookup', 'pageCache', 'zeroCopy'] as const) {
      assert.ok(JSON.stringify(view(name, cluster, replica('t'))).length < 12_000, name);
    }
    assert.equal(JSON.stringify(cluster.state()), before);
  });
});
