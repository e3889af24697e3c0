import { durationMs } from '../../../src/model/duration';
import { brokerIdOf } from '../../../src/model/names';
import { resolveSettings } from '../../../src/settings';
import type { Entry, Tracks } from './chronicle';
import { modeOf, type Story } from './story';

/** Covers where in its heartbeat interval or retry backoff a client is, and a busy machine. */
const TOLERANCE_MS = 2000;
const ZOOKEEPER_TICK_MS = 3000;
const LONGEST_PING_INTERVAL_MS = 10_000;
/** How often in one session timeout a KRaft controller looks for sessions that have ended. */
const SESSION_CHECKS = 8;
/** With Kafka's defaults. A round's length is drawn at random, and votes that split cost one more. */
const [QUORUM_FETCH_TIMEOUT_MS, ELECTION_ROUND_MS] = [2000, 2000];

/** A timeout that ends at `atMs`, and is noticed by timers of that period, whose phase no story sets. */
interface Window {
  atMs: number;
  periodMs: number;
}

/** What notices that a broker is silent. */
function brokerTimers(story: Story): { timeoutMs: number; periodMs: number } {
  const settings = resolveSettings('broker', story.header.config, { mode: modeOf(story) });
  const kraft = modeOf(story) === 'kraft';
  const sessionMs = settings[kraft ? 'broker.session.timeout.ms' : 'zookeeper.session.timeout.ms'];
  const lagMs = settings['replica.lag.time.max.ms'];
  if (lagMs < sessionMs / 2) return { timeoutMs: lagMs, periodMs: lagMs / 2 };
  const periodMs = kraft
    ? settings['broker.heartbeat.interval.ms'] + sessionMs / SESSION_CHECKS
    : Math.min(sessionMs / 3, LONGEST_PING_INTERVAL_MS) + ZOOKEEPER_TICK_MS;
  return { timeoutMs: sessionMs, periodMs };
}

function windowsOf(story: Story): Window[] {
  const { timeoutMs, periodMs } = brokerTimers(story);
  const windows: Window[] = [];
  let nowMs = 0;
  for (const step of story.steps) {
    if ('wait' in step) nowMs += durationMs(step.wait);
    const silenced = String('crash' in step ? step.crash : 'freeze' in step ? step.freeze.node : '');
    const silentMs = 'freeze' in step ? durationMs(step.freeze.for) : Infinity;
    if (brokerIdOf(silenced) && silentMs > timeoutMs) windows.push({ atMs: nowMs + timeoutMs, periodMs });
    if (('restart' in step ? String(step.restart) : silenced).startsWith('controller')) {
      // The winner of the election starts every broker's session anew.
      const atMs = nowMs + QUORUM_FETCH_TIMEOUT_MS;
      windows.push({ atMs, periodMs: ELECTION_ROUND_MS }, { atMs: atMs + timeoutMs, periodMs: ELECTION_ROUND_MS });
    }
  }
  return windows;
}

/** How far the lab's time may be from Kafka's, for what Kafka did at that time. */
export function toleranceMs(story: Story, timeMs: number): number {
  const open = windowsOf(story).find(({ atMs, periodMs }) => Math.abs(timeMs - atMs) <= periodMs + TOLERANCE_MS);
  return TOLERANCE_MS + (open?.periodMs ?? 0);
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
