import { createHash } from 'node:crypto';
import type { Config } from '../../../src/model/steps';
import { Driver } from './driver';
import { createOffsetsTopic } from './requests/groups';
import type { Target } from './target';
import type { Entry } from './transcript';

export interface Setting {
  /** Default 3. Broker 1 is the controller. */
  brokers?: number;
  config?: Config;
  /** The case breaks its cluster or looks at all of it, so it gets one of its own. Others share theirs. */
  alone?: boolean;
  /** Leaves `__consumer_offsets` to be created on demand, with its default size. */
  bare?: boolean;
  /** The case cuts a broker off from ZooKeeper. */
  cuttable?: boolean;
}

export interface Case extends Setting {
  /** A claim about Kafka. An error that it names must occur in what Kafka answered. */
  title: string;
  /** Set by `onPurpose`. */
  deliberate?: { reason: string; sign: string };
  run(t: Driver): Promise<void>;
}

export const claim = (title: string, run: Case['run'], rest: Omit<Case, 'title' | 'run'> = {}): Case => ({
  title,
  run,
  ...rest,
});

/** The cluster that both sides start. */
export function clusterOf({ brokers = 3, config, bare }: Setting): { brokers: number; config: Config } {
  const common: Config = {
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    // It would move leaders at a moment that no case chose.
    'auto.leader.rebalance.enable': false,
    'offsets.topic.replication.factor': brokers,
  };
  return { brokers, config: { ...common, ...(bare ? {} : { 'offsets.topic.num.partitions': 1 }), ...config } };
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
