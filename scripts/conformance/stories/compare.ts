import { durationMs } from '../../../src/model/duration';
import { brokerIdOf } from '../../../src/model/names';
import { resolveSettings } from '../../../src/settings';
import type { Entry, Tracks } from './chronicle';
import type { Story } from './story';

/** Covers where in its heartbeat interval or retry backoff a client is, and a busy machine. */
const TOLERANCE_MS = 2000;
const ZOOKEEPER_TICK_MS = 3000;
const LONGEST_PING_INTERVAL_MS = 10_000;

/**
 * How far the lab's time may be from Kafka's, for what Kafka did at that time. A broker's fault is noticed by periodic
 * timers whose phase no story sets, so the tolerance grows by their period around the moment that the timeout runs out.
 */
export function toleranceMs({ header, steps }: Story, atMs: number): number {
  const settings = resolveSettings('broker', header.config);
  const sessionMs = settings['zookeeper.session.timeout.ms'];
  const expiryPeriodMs = Math.min(sessionMs / 3, LONGEST_PING_INTERVAL_MS) + ZOOKEEPER_TICK_MS;
  const lagMs = settings['replica.lag.time.max.ms'];
  const [timeoutMs, periodMs] = lagMs < sessionMs / 2 ? [lagMs, lagMs / 2] : [sessionMs, expiryPeriodMs];
  let nowMs = 0;
  for (const step of steps) {
    if ('wait' in step) nowMs += durationMs(step.wait);
    const silenced = 'crash' in step ? step.crash : 'freeze' in step ? step.freeze.node : '';
    if (!brokerIdOf(String(silenced))) continue;
    const silentMs = 'freeze' in step ? durationMs(step.freeze.for) : Infinity;
    if (silentMs > timeoutMs && Math.abs(atMs - nowMs - timeoutMs) <= periodMs + TOLERANCE_MS)
      return TOLERANCE_MS + periodMs;
  }
  return TOLERANCE_MS;
}

const show = (entry: Entry | undefined): string =>
  entry ? `"${entry[1]}"${entry[0] === null ? '' : ` at ${entry[0]} ms`}` : 'nothing';

/** The first difference on each track. */
export function differences(story: Story, kafka: Tracks, lab: Tracks): string[] {
  const agree = (real: Entry | undefined, simulated: Entry | undefined): boolean => {
    if (!real || real[1] !== simulated?.[1]) return false;
    return real[0] === null || Math.abs(real[0] - (simulated[0] ?? Infinity)) <= toleranceMs(story, real[0]);
  };
  return Object.keys({ ...kafka, ...lab }).flatMap((track) => {
    const [real = [], simulated = []] = [kafka[track], lab[track]];
    const longer = real.length > simulated.length ? real : simulated;
    const index = longer.findIndex((_, at) => !agree(real[at], simulated[at]));
    return index < 0
      ? []
      : `${track}, entry ${index + 1}: Kafka has ${show(real[index])}, the lab ${show(simulated[index])}`;
  });
}
