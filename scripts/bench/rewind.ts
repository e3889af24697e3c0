// What the record of the past costs, and how long it takes to rewind within a run.
import { durationMs } from '../../src/model/duration';
import { Recording } from '../../src/scenario/replay/recording';
import { Run } from '../../src/scenario/run';
import { median } from './common';
import { LOADS, stepsOf, type Load } from './simulation';

const ROUNDS = 3;
const MOMENTS = 200;

function timed(work: () => unknown): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

function play(load: Load, recorded: boolean): { wallMs: number; recording: Recording | undefined } {
  const run = new Run({ brokers: load.brokers });
  const recording = recorded ? new Recording(run) : undefined;
  const wallMs = timed(() => {
    const failure = run.finish(stepsOf(load));
    if (failure) throw new Error(failure.problems[0]?.message);
  });
  return { wallMs, recording };
}

export function benchRewind(): void {
  console.log(`Rewind, to ${MOMENTS} moments spread over the run; speeds are medians of ${ROUNDS}`);
  for (const [name, given] of Object.entries(LOADS)) {
    const load: Load = durationMs(given.length) > durationMs('1h') ? { ...given, length: '1h' } : given;
    const speed = (wallMs: number[]): string =>
      `${Math.round(durationMs(load.length) / median(wallMs)).toLocaleString('en')}×`;
    const [plain, recorded]: [number[], number[]] = [[], []];
    let recording: Recording | undefined;
    for (let round = 0; round < ROUNDS; round++) {
      plain.push(play(load, false).wallMs);
      const result = play(load, true);
      recorded.push(result.wallMs);
      ({ recording } = result);
    }
    const { past, run } = recording!;
    const spanMs = run.cluster.nowMs - past.earliestMs;
    // Not in order, so that no moment is helped by the one before.
    const times = Array.from(
      { length: MOMENTS },
      (_, index) => past.earliestMs + Math.floor((((index * 77) % MOMENTS) * spanMs) / MOMENTS),
    );
    const rewinds = times.map((timeMs) => timed(() => past.at(timeMs)));
    console.log(`  ${name}, for ${load.length}:`);
    console.log(
      `    rewind ${median(rewinds).toFixed(1)} ms (median), ${Math.max(...rewinds).toFixed(1)} ms (slowest)`,
    );
    console.log(`    ${Math.round(past.bytes / 2 ** 20)} MiB for the last ${Math.round(spanMs / 60_000)} min`);
    console.log(`    simulation ${speed(recorded)} while recording, ${speed(plain)} without`);
  }
}
