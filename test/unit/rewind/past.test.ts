import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Past } from '../../../src/engine/past/past';
import { Track } from '../../../src/engine/past/track';
import { LIMITS } from '../../../src/model/limits';
import { Recording } from '../../../src/scenario/replay/recording';
import { Run } from '../../../src/scenario/run';
import { assertSameMoment, click, faultRuns, momentOf, runs, scriptOf } from './support';

/** Replays the run, which nobody has recorded or looked at, and compares the two at each of the times. */
function assertRewindsTo(recording: Recording, times: number[]): void {
  const { header, steps } = recording.script();
  const replay = new Run(header);
  replay.play(steps, () => undefined);
  for (const timeMs of times.toSorted((a, b) => a - b)) {
    replay.advance(timeMs);
    assertSameMoment(recording.past.at(timeMs), momentOf(replay.cluster));
  }
}

const share = fc.noBias(fc.double({ min: 0, max: 1, noNaN: true }));
const shares = fc
  .array(fc.noBias(fc.nat(1e6)), { minLength: 12, maxLength: 12 })
  .map((each) => each.map((n) => n / 1e6));

describe('the past of a run', () => {
  it('is, at any time, the state and the timers that the run had then', () => {
    const property = fc.property(faultRuns, shares, ({ header, steps }, picks) => {
      const recording = new Recording(new Run(header));
      const { cluster } = recording.run;
      click(recording.run, steps);
      const { events } = cluster.sim.history;
      // Most milliseconds are dull, and those around an event are not.
      const times = picks.flatMap((pick, index) => [
        Math.floor(pick * cluster.nowMs),
        Math.min(cluster.nowMs, (events[Math.floor(pick * events.length)]?.timeMs ?? 0) + (index % 4)),
      ]);
      assertRewindsTo(recording, [0, ...times, cluster.nowMs]);
    });
    fc.assert(property, runs(8));
  });

  it('is exact in the milliseconds after each event, while members of every kind come and go', () => {
    const recording = new Recording(new Run({ mode: 'kraft', config: { 'offsets.topic.num.partitions': 2 } }));
    const { steps } = scriptOf(`
      mode: kraft
      steps:
        - createTopic: { name: orders, partitions: 2, replicas: 3 }
        - startProducer: { name: p1, topic: orders, every: 900ms }
        - startConsumer: { name: c1, group: static, topics: [orders], static: true }
        - startConsumer: { name: c2, group: new, topics: [orders], config: { group.protocol: consumer } }
        - startConsumer: { name: c3, group: slow, topics: [orders], client: kafkajs, processing: 1s }
        - wait: 5s
        - restart: c1
        - startConsumer: { name: c4, group: new, topics: [orders], config: { group.protocol: consumer } }
        - wait: 12s
    `);
    assert.equal(recording.run.finish(steps), undefined);
    const times = new Set(recording.run.cluster.sim.history.events.flatMap(({ timeMs }) => [timeMs, timeMs + 6]));
    assertRewindsTo(recording, [...times]);
  });

  it('stays within its limit by dropping its oldest part, and is exact from there on', () => {
    const { header, steps } = scriptOf(`
      steps:
        - createTopic: { name: orders, partitions: 2, replicas: 3 }
        - startConsumer: { name: c1, group: g1, topics: [orders] }
        - startProducer: { name: p1, topic: orders, every: 50ms }
        - startProducer: { name: p2, topic: orders, every: 70ms }
        - wait: 30s
        - produce: { topic: orders, values: [${'x,'.repeat(2.5 * LIMITS.receivedValues)}] }
        - wait: 45s
    `);
    const limitBytes = 512 * 1024;
    const recording = new Recording(new Run(header), limitBytes);
    const { past, run } = recording;
    run.finish(steps);
    assert.ok(past.bytes < limitBytes && past.earliestMs > 30_000 && past.earliestMs < 70_000, `${past.earliestMs}`);
    assert.throws(() => past.at(past.earliestMs - 1), RangeError);
    assertRewindsTo(recording, [past.earliestMs, past.earliestMs + 1, 72_345, run.cluster.nowMs]);
  });

  it('has the later actions of a millisecond that was looked at before them', () => {
    const run = new Run({});
    const past = new Past(run.cluster.nodes);
    run.advance(1000);
    assert.equal(past.at(1000).state.brokers[2]?.up, true);
    run.finish([{ crash: 'broker-2' }, { wait: '1s' }]);
    assert.deepEqual(
      [999, 1000].map((timeMs) => past.at(timeMs).state.brokers[2]?.up),
      [true, false],
    );
  });

  it('keeps any plain data, whatever its keys', () => {
    const key = fc.constantFrom('a', 'b', '0', '1', 'length', '__proto__', 'constructor');
    const value = fc.anything({
      key,
      values: [fc.nat(2), fc.constant(null), key],
      maxDepth: 3,
      withNullPrototype: true,
    });
    const property = fc.property(fc.array(value, { minLength: 1 }), share, (values, dropped) => {
      const track = new Track();
      values.forEach((each, nowMs) => track.write({ nowMs, bytes: 0 }, each));
      const earliestMs = Math.floor(dropped * (values.length - 1));
      track.dropBefore(earliestMs);
      for (let timeMs = earliestMs; timeMs < values.length; timeMs++)
        assert.deepEqual(track.at(timeMs), values[timeMs]);
    });
    fc.assert(property, runs(300));
  });
});
