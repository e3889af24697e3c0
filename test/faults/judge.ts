// Plays faults under the checkers, ends them, and shrinks a run that fails.
import { stringify } from 'yaml';
import type { Cluster, ClusterOptions } from '../../src/engine/cluster';
import { isUp } from '../../src/model/state';
import type { Step } from '../../src/model/steps';
import { Run } from '../../src/scenario/run';
import type { Checker, Terms } from './checkers/checker';
import { oldGenerationsAreFenced, oneOwnerPerGeneration } from './checkers/groups';
import { oneLeaderPerEpoch } from './checkers/leadership';
import { acknowledgedRecordsStay, replicasAgree, sequencesAreWhole } from './checkers/logs';
import { everythingRecovers } from './checkers/recovery';
import type { FaultScenario } from './generate';

const CHECKERS: ((terms: Terms) => Checker)[] = [
  oneLeaderPerEpoch,
  replicasAgree,
  acknowledgedRecordsStay,
  sequencesAreWhole,
  oneOwnerPerGeneration,
  oldGenerationsAreFenced,
  everythingRecovers,
];

export interface Verdict {
  cluster: Cluster;
  /** The steps that the cluster took, including those that ended the faults. */
  played: Step[];
  /** The first line of what a checker, or the engine, threw. */
  violation?: string;
}

function isDurable({ header, steps }: FaultScenario): boolean {
  const losesPower = (step: Step): boolean =>
    'powerOff' in step && !/^([cp]\d+|zookeeper)$/.test(String(step.powerOff));
  return header.config?.['unclean.leader.election.enable'] !== true && !steps.some(losesPower);
}

/** Heals and restarts everything, then stops the producers so that the consumers can catch up. */
function* ending(cluster: Cluster): Generator<Step> {
  const nodes = (): [string, { kind: string; status: Parameters<typeof isUp>[0] }][] =>
    Object.entries(cluster.state().nodes);
  yield { heal: 'all' };
  // A node may still be stopping, and a broker that waits for ZooKeeper may give up, so it takes a second round.
  for (const wait of ['40s', '40s'] as const) {
    for (const [name, { kind, status }] of nodes()) {
      if (!isUp(status)) yield kind === 'broker' ? { restartAfterExpiry: name } : { restart: name };
    }
    yield { wait };
  }
  for (const [name, { kind, status }] of nodes()) {
    if (kind === 'producer' && isUp(status)) yield { stop: name };
    else if (!isUp(status)) yield { restart: name };
  }
  yield { wait: '2m' };
}

export function judge(scenario: FaultScenario, options?: ClusterOptions): Verdict {
  const run = new Run(scenario.header, options);
  const { cluster } = run;
  const checkers = CHECKERS.map((create) => create({ cluster, durable: isDurable(scenario) }));
  const watchers = checkers.filter(({ onReplica }) => onReplica);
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
    if (ended) return;
    run.advance(Infinity, () => {
      for (const [id, { program }] of cluster.nodes.brokers) {
        for (const partition of program?.replicas.partitions ?? [])
          for (const { onReplica } of watchers) onReplica!(partition, id);
      }
      return ended;
    });
  };

  try {
    for (const step of scenario.steps) play(step);
    for (const step of ending(cluster)) play(step);
    for (const { atEnd } of checkers) atEnd?.();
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
      const fewer = steps.toSpliced(start, size);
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
