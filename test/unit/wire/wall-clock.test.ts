import assert from 'node:assert/strict';
import { Sim } from '../../../src/engine/sim/sim';
import { WallClock } from '../../../src/wire/wall-clock';

const NOON = Date.UTC(2030, 0, 1, 12);

/** A cluster at 5 s, and a way to let real time pass that gives its time and timestamp afterwards. */
function setUp(): (elapsedMs: number, timeOfDayMs?: number) => [number, number] {
  const sim = new Sim(1);
  sim.scheduler.advance(5000);
  const real = { elapsedMs: 77, timestamp: NOON };
  const clock = new WallClock(
    sim,
    () => real.elapsedMs,
    () => real.timestamp,
  );
  return (elapsedMs, timeOfDayMs = elapsedMs) => {
    real.elapsedMs += elapsedMs;
    real.timestamp += timeOfDayMs;
    sim.scheduler.advance(clock.read());
    return [sim.nowMs, sim.timestampMs - NOON];
  };
}

describe('the clock of a listening cluster', () => {
  it('goes on from where the cluster stood, at the pace of real time', () => {
    const pass = setUp();
    assert.deepEqual(pass(0), [5000, 0]);
    assert.deepEqual(pass(900), [5900, 900]);
  });

  it('stands still through a sleep, and has the right time of day after it', () => {
    const pass = setUp();
    assert.deepEqual(pass(3_600_000), [5000, 3_600_000]);
    assert.deepEqual(pass(100), [5100, 3_600_100]);
  });

  it('does not jump when the time of day is set', () => {
    assert.deepEqual(setUp()(100, -60_000), [5100, -60_000]);
  });
});
