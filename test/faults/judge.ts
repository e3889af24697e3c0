// Plays faults under the checkers, ends them, and shrinks a run that fails.
import { stringify } from 'yaml';
import type { Partition } from '../../src/engine/broker/partition';
import type { Cluster, ClusterOptions } from '../../src/engine/cluster';
import { isUp } from '../../src/model/state';
import type { Step } from '../../src/model/steps';
import { Run } from '../../src/scenario/run';
import { adminWorkFinishes } from './checkers/admin';
import type { Checker, Terms } from './checkers/checker';
import { Chronicle } from './checkers/chronicle';
import {
  consumerGroupsAreCoherent,
  noPartitionOwnedTwice,
  oldGenerationsAreFenced,
  oneOwnerPerGeneration,
} from './checkers/groups';
import { oneLeaderPerEpoch } from './checkers/leadership';
import { ledgerAgrees } from './checkers/ledger';
import { idleLegacyConsumers, zooKeeperGroupsSettle } from './checkers/legacy';
import { acknowledgedRecordsStay, replicasAgree, sequencesAreWhole } from './checkers/logs';
import {
  awaitingFormerReplicas,
  committedMetadataStays,
  displacedBrokers,
  oneQuorumLeaderPerEpoch,
} from './checkers/quorum';
import { everythingRecovers } from './checkers/recovery';
import {
  compactionKeepsTheLatest,
  pageCacheStaysWithinItsSize,
  retentionTakesWholeOldSegments,
} from './checkers/storage';
import { forwardingLosesNothing, readCommittedSeesOnlyCommits, transactionsAreAtomic } from './checkers/transactions';
import type { FaultScenario } from './generate';

const CHECKERS: ((terms: Terms) => Checker)[] = [
  oneQuorumLeaderPerEpoch,
  committedMetadataStays,
  oneLeaderPerEpoch,
  replicasAgree,
  acknowledgedRecordsStay,
  sequencesAreWhole,
  oneOwnerPerGeneration,
  oldGenerationsAreFenced,
  consumerGroupsAreCoherent,
  noPartitionOwnedTwice,
  adminWorkFinishes,
  transactionsAreAtomic,
  everythingRecovers,
  readCommittedSeesOnlyCommits,
  forwardingLosesNothing,
  compactionKeepsTheLatest,
  retentionTakesWholeOldSegments,
  pageCacheStaysWithinItsSize,
  zooKeeperGroupsSettle,
  ledgerAgrees,
];

export interface Verdict {
  cluster: Cluster;
  /** The steps that the cluster took, including those that ended the faults. */
  played: Step[];
  /** The first line of what a checker, or the engine, threw. */
  violation?: string;
}

function isDurable({ header, steps }: FaultScenario): boolean {
  const losesRecords = (step: Step, index: number): boolean => {
    // A leader that is left as the only replica commits alone, while ZooKeeper still has the others in the ISR. As in
    // Kafka, a fault in those milliseconds elects one of them.
    const next = steps[index + 1];
    const hurried = next !== undefined && 'wait' in next && /^\d\d?ms$/.test(String(next.wait));
    // In Kafka 4, the replicas that such a move removes stay eligible, and can be elected empty if they are added again.
    const leavesEligible = header.mode === 'kraft' && header.config?.['min.insync.replicas'] !== 1;
    if ('reassign' in step) return step.reassign.replicas.length === 1 && (hurried || leavesEligible);
    if (!('powerOff' in step)) return 'electUnclean' in step;
    const before = steps[index - 1];
    const synced = before !== undefined && 'sync' in before && before.sync === step.powerOff;
    return !synced && !(typeof step.powerOff === 'string' && /^([cp]\d+|zookeeper|controller-\d)$/.test(step.powerOff));
  };
  return header.config?.['unclean.leader.election.enable'] !== true && !steps.some(losesRecords);
}

/** Heals and restarts everything, then stops the producers so that the consumers can catch up. */
function* ending(cluster: Cluster): Generator<Step> {
  const nodes = (): [string, { kind: string; status: Parameters<typeof isUp>[0] }][] =>
    Object.entries(cluster.state().nodes);
  yield { heal: 'all' };
  // A node may still be stopping, and a broker that waits for ZooKeeper may give up, so it takes several rounds.
  for (const [round, wait] of (['40s', '40s', '1m'] as const).entries()) {
    for (const [name, { kind, status }] of nodes()) {
      if (kind === 'producer' && round > 0) {
        if (round === 1 && isUp(status)) yield { stop: name };
      } else if (!isUp(status))
        yield kind === 'broker' && cluster.nodes.zooKeeper ? { restartAfterExpiry: name } : { restart: name };
    }
    yield { wait };
    for (const name of round === 0 ? displacedBrokers(cluster) : []) yield { restart: name };
    for (const topic of round === 0 ? awaitingFormerReplicas(cluster) : []) yield { electUnclean: topic };
  }
  // A static member is refused until its old session has expired, which each new coordinator starts afresh.
  const refused = Object.entries(cluster.state().consumers).filter(
    ([, { error }]) => error === 'UNRELEASED_INSTANCE_ID',
  );
  for (const [name] of refused) if (!isUp(cluster.state().nodes[name]!.status)) yield { restart: name };
  for (const name of idleLegacyConsumers(cluster.sim.history.events, cluster.nodes.brokers.size))
    yield { restart: name };
  yield { wait: '30s' };
}

/** Gives a function that tells the checkers of the replicas that have changed since it was last called. */
function watchReplicas({ nodes }: Cluster, checkers: readonly Checker[]): () => void {
  const watchers = checkers.filter((checker) => checker.onReplica);
  const seen = new WeakMap<Partition, { epoch: number; end: number; highWatermark: number; segments: unknown }>();
  return () => {
    for (const [id, { program }] of nodes.brokers) {
      for (const partition of program?.replicas.partitions ?? []) {
        const { leaderEpoch: epoch, log } = partition;
        const { endOffset: end, highWatermark, segments } = log;
        const last = seen.get(partition);
        if (
          last?.epoch === epoch &&
          last.end === end &&
          last.highWatermark === highWatermark &&
          last.segments === segments
        )
          continue;
        seen.set(partition, { epoch, end, highWatermark, segments });
        for (const watcher of watchers) watcher.onReplica!(partition, id);
      }
    }
  };
}

export function judge(scenario: FaultScenario, options?: ClusterOptions): Verdict {
  const run = new Run(scenario.header, options);
  const { cluster } = run;
  const consumers = scenario.steps.flatMap((step) => ('startConsumer' in step ? step.startConsumer : []));
  const terms = { cluster, durable: isDurable(scenario), chronicle: new Chronicle(), consumers };
  const checkers = CHECKERS.map((create) => create(terms));
  const lookAtReplicas = watchReplicas(cluster, terms.durable ? [terms.chronicle, ...checkers] : checkers);
  const lookers = [lookAtReplicas, ...checkers.flatMap(({ onMoment }) => onMoment ?? [])];
  const look = (): void => lookers.forEach((looker) => looker());
  cluster.sim.network.onAnswer = (call) => checkers.forEach(({ onAnswer }) => onAnswer?.(call));
  const played: Step[] = [];

  const play = (step: Step): void => {
    let ended = false;
    played.push(step);
    const recorded = cluster.sim.history.nextEventId;
    run.play([step], (failure) => {
      ended = true;
      // Such as a crash of a node that is already down. It had no effect, and would end `kafka-lab run`.
      if (failure && cluster.sim.history.nextEventId === recorded) played.pop();
    });
    if (!ended) {
      run.advance(Infinity, () => {
        look();
        return ended;
      });
    }
    look();
    for (const { onStep } of checkers) onStep?.(step);
  };
  try {
    for (const step of scenario.steps) play(step);
    for (const step of ending(cluster)) play(step);
    const state = cluster.state();
    for (const { atEnd } of checkers) atEnd?.(state);
    return { cluster, played };
  } catch (error) {
    return { cluster, played, violation: (error as Error).message.split('\n')[0] };
  }
}

/** Drops runs of steps, then single ones, for as long as the same kind of violation remains. */
function shrink(scenario: FaultScenario, violation: string): FaultScenario {
  const kindOf = (message = ''): string => message.replace(/\d+/g, '');
  let { steps } = scenario;
  for (let size = Math.ceil(steps.length / 2); size >= 1; size = Math.floor(size / 2)) {
    for (let start = steps.length - size; start >= 0; start -= size) {
      // Without its topic, a client fails in the same way for another reason.
      const fewer = steps.filter((step, index) => index < start || index >= start + size || 'createTopic' in step);
      if (fewer.length === steps.length) continue;
      if (kindOf(judge({ ...scenario, steps: fewer }).violation) === kindOf(violation)) steps = fewer;
    }
  }
  return { ...scenario, steps };
}

/** A shrunk scenario file that shows the violation, or undefined if there is none. */
export function counterexample(scenario: FaultScenario): string | undefined {
  const { violation } = judge(scenario);
  if (violation === undefined) return undefined;
  const smallest = judge(shrink(scenario, violation));
  const steps = smallest.played.map(
    (step) => `  - ${stringify(step, { collectionStyle: 'flow', lineWidth: 0 }).trim().slice(2, -2)}\n`,
  );
  return `# ${smallest.violation}\n${stringify(scenario.header)}steps:\n${steps.join('')}`;
}
