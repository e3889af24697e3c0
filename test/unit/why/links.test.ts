// Audits the `cause` links that "Why?" follows.
import assert from 'node:assert/strict';
import type { Cluster } from '../../../src/engine/cluster';
import { explain } from '../../../src/engine/view/why';
import type { LabEvent } from '../../../src/model/events';
import { chainTo, isBeginning, lookUpIn } from '../../../src/model/why/chain';
import { describeEvent } from '../../../src/model/wording';
import { Run } from '../../../src/scenario/run';
import { generate } from '../../faults/generate';
import { checkScenario } from '../../support/scenario';
import { consumer, scenario, topic } from './incidents';

const SEEDS = Number(process.env.KAFKA_LAB_WHY_SEEDS ?? 6);

const isAskedAbout = ({ type }: LabEvent) => ['rebalanceStarted', 'leaderChanged', 'ledgerEntry'].includes(type);

function chainsOf({ sim }: Cluster, fromId = 0): LabEvent[][] {
  const lookUp = lookUpIn(sim.history.events);
  const asked = sim.history.eventsFrom(fromId).filter(isAskedAbout);
  return asked.map((event) => chainTo(event, lookUp));
}

const told = (chain: LabEvent[]) => chain.map((event) => `#${event.id} ${describeEvent(event)}`).join('\n');

describe('the chain of causes', () => {
  it('ends at an action or a named timer in seeded fault runs, each of which has its answers and adds up', () => {
    const bad: string[] = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { header, steps } = generate(seed, seed % 2 ? 'zookeeper' : 'kraft');
      const run = new Run(header);
      for (const step of [...steps, { heal: 'all' }, { wait: '1m' } as const]) run.finish([step]);
      const { cluster } = run;
      const chains = chainsOf(cluster);
      const loose = chains.find(([first]) => !isBeginning(first!));
      if (loose) bad.push(`seed ${seed}:\n${told(loose.slice(0, 3))}`);

      const [state, timers] = [cluster.state(), cluster.timers()];
      const questions = [
        ...chains.slice(-8).map((chain) => ({ event: chain.at(-1)!.id })),
        ...Object.keys(state.groups).map((group) => ({ group })),
      ];
      for (const question of questions) {
        const answer = explain(cluster, question, state, timers);
        assert.doesNotMatch(
          `${answer.summary[0]} ${JSON.stringify(answer)}`,
          /^ |undefined|NaN|Infinity/,
          `seed ${seed}`,
        );
      }
      for (const [name, { cost, rebalances }] of Object.entries(state.groups)) {
        const charged = rebalances.reduce((sum, each) => sum + (each.cost?.totalUnreadMs ?? 0), 0);
        assert.ok(charged <= cost.totalUnreadMs! && cost.unreadMs! <= state.timeMs, `seed ${seed}`);
        assert.equal(cost.reprocessed, state.ledger.groups[name]?.reprocessed ?? 0, `seed ${seed}`);
      }
    }
    assert.equal(bad.join('\n'), '');
  });

  const FAULTS = [
    'crash: c2',
    'powerOff: c2',
    'stop: c2',
    'restart: c2',
    'freeze: { node: c2, for: 50s }',
    'stall: { consumer: c2, for: 30s }',
    'cut: { node: c2 }',
    'addPartitions: { topic: t, total: 4 }',
    'crash: { leaderOf: t-0 }',
    'stop: { leaderOf: t-0 }',
    'powerOff: { coordinatorOf: g }',
    'freeze: { node: { leaderOf: t-0 }, for: 25s }',
    'cut: { node: { leaderOf: t-0 } }',
    'reassign: { topic: t, partition: 0, replicas: [4] }',
  ];
  const timers = 'max.poll.interval.ms: 15000, metadata.max.age.ms: 20000';
  for (const [mode, protocol] of [
    ['zookeeper', 'session.timeout.ms: 10000'],
    ['kraft', 'group.protocol: consumer'],
  ]) {
    it(`ends at the one fault of a ${mode} run, and never at the harmless steps around it`, () => {
      const settings = 'auto.leader.rebalance.enable: false, offsets.topic.num.partitions: 2';
      const members = ['c1', 'c2'].map((name) => consumer(name, `config: { ${protocol}, ${timers} }`));
      const decoy = ['produce: { topic: other, values: [x] }', 'wait: 1s'];
      for (const fault of FAULTS) {
        const start = [
          'createTopic: { name: t, assignment: [[1, 2, 3], [2, 3, 1], [3, 1, 2]] }',
          topic(1, 'other'),
          ...members,
        ];
        const stream = 'startProducer: { name: p1, topic: t, every: 1s, keys: 5, config: { acks: 1 } }';
        const steps = [...start, stream, 'wait: 22s', ...decoy, fault, 'wait: 5s', ...decoy, 'wait: 55s'];
        const cluster = checkScenario(scenario(steps, `mode: ${mode}\nbrokers: 4\nconfig: { ${settings} }`));
        const action = cluster.sim.history.events.filter(({ type }) => type === 'action').at(-2)!;
        const chains = chainsOf(cluster, action.id);
        assert.ok(chains.length > 0 || fault.startsWith('powerOff: {'), `nothing came of ${fault}`);
        for (const chain of chains) assert.equal(chain[0], action, `${fault}:\n${told(chain)}`);
      }
    });
  }
});
