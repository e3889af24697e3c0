import { createHash } from 'node:crypto';
import type { Config } from '../../../src/model/steps';
import type { Mode } from '../modes';
import { Driver } from './driver';
import { createOffsetsTopic } from './requests/groups';
import type { Target } from './target';
import { RECORD_TIME, type Entry } from './transcript';

export interface Setting {
  /** Default: the case is played in both modes. */
  only?: Mode;
  /** Default 3. With ZooKeeper, broker 1 is the controller. */
  brokers?: number;
  /** In KRaft mode. Default 1. */
  controllers?: number;
  config?: Config;
  /** The case breaks its cluster or looks at all of it, so it gets one of its own. Others share theirs. */
  alone?: boolean;
  /** Leaves `__consumer_offsets` to be created on demand, with its default size. */
  bare?: boolean;
  /** Leaves `broker.session.timeout.ms` at Kafka's 9 s. */
  defaultSession?: boolean;
  /** The case cuts a broker off from ZooKeeper. */
  cuttable?: boolean;
}

export interface Case extends Setting {
  /** A claim about Kafka. An error that it names must occur in what Kafka answered. */
  title: string;
  /** Set by `inKraft`: the claim about Kafka 4, where the same requests show something else there. */
  kraftTitle?: string;
  /** Set by `onPurpose`. */
  deliberate?: Partial<Record<Mode, { reason: string; sign: string }>>;
  run(t: Driver): Promise<void>;
}

export const claim = (title: string, run: Case['run'], rest: Omit<Case, 'title' | 'run'> = {}): Case => ({
  title,
  run,
  ...rest,
});

export interface ClusterShape {
  mode: Mode;
  brokers: number;
  controllers?: number;
  config: Config;
}

/** Brokers have one session timeout in both modes, so that a pause means the same, unless `defaultSession` is set. */
function inKraftTerms(
  { 'zookeeper.session.timeout.ms': sessionMs = 18_000, ...rest }: Config,
  defaultSession?: boolean,
): Config {
  // Kafka 4 refuses records from the future unless it is told otherwise.
  const timestamps = { 'log.message.timestamp.after.max.ms': RECORD_TIME };
  return { ...timestamps, ...(defaultSession ? {} : { 'broker.session.timeout.ms': sessionMs }), ...rest };
}

/** The cluster that both sides start. */
export function clusterOf(
  { brokers = 3, controllers = 1, config, bare, defaultSession }: Setting,
  mode: Mode,
): ClusterShape {
  const common: Config = {
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    // It would move leaders at a moment that no case chose.
    'auto.leader.rebalance.enable': false,
    'offsets.topic.replication.factor': brokers,
  };
  const all = { ...common, ...(bare ? {} : { 'offsets.topic.num.partitions': 1 }), ...config };
  if (mode === 'zookeeper') return { mode, brokers, config: all };
  return { mode, brokers, controllers, config: inKraftTerms(all, defaultSession) };
}

/** Makes a new cluster ready for its cases. */
export async function prepare(target: Target, { bare }: Setting): Promise<void> {
  const driver = new Driver(target, 'setup');
  if (!bare) await createOffsetsTopic(driver);
  driver.disconnect();
}

export interface Played {
  entries: readonly Entry[];
  /** Why the case did not reach its end. */
  failure?: Error;
}

export async function play(target: Target, { title, run }: Case): Promise<Played> {
  const driver = new Driver(target, `x${createHash('sha256').update(title).digest('hex').slice(0, 6)}`);
  const { entries } = driver.transcript;
  try {
    await run(driver);
    return { entries };
  } catch (error) {
    return { entries, failure: error as Error };
  } finally {
    driver.disconnect();
  }
}

/** For a case that needs a cluster of its own. */
export const ALONE = { alone: true };
export const ALONE_IN_KRAFT = { alone: true, defaultSession: true };

export const onlyIn = (only: Mode, each: Case): Case => ({ ...each, only });

export const inKraft = (kraftTitle: string, each: Case): Case => ({ ...each, kraftTitle });
