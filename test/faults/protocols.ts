// Gives groups of a fault run the consumer protocol, or both protocols. It has dice of its own, so the faults stay the same.
import type { ClientChange } from '../../src/model/client-steps';
import type { Config, StartConsumer, Step } from '../../src/model/steps';
import { changedConsumer } from '../../src/engine/clients/setup';
import { readsCommitted } from './checkers/checker';
import { Dice } from './dice';
import type { FaultScenario } from './generate';

const CAPABLE = new Set([undefined, 'java', 'spring-kafka', 'librdkafka', 'franz-go']);

function brokerSettings(dice: Dice): Config {
  return {
    // A static member cannot start again within a session, and a run's ending tries only every 40 s.
    'group.consumer.session.timeout.ms': dice.oneOf(6000, 10_000, 20_000),
    'group.consumer.min.session.timeout.ms': 6000,
    'group.consumer.heartbeat.interval.ms': dice.oneOf(1000, 5000),
    'group.consumer.min.heartbeat.interval.ms': 1000,
    'group.consumer.assignment.interval.ms': dice.oneOf(0, 1000, 1000),
    'group.consumer.assignors': dice.oneOf('uniform,range', 'uniform,range', 'range,uniform'),
    'group.consumer.migration.policy': dice.oneOf('bidirectional', 'bidirectional', 'upgrade'),
  };
}

function moved(args: StartConsumer, dice: Dice): StartConsumer {
  // The checker of transactions reads a consumer's topics from its step.
  const byPattern = !readsCommitted(args) && args.topics?.length === 2 && dice.chance(0.3);
  const change: ClientChange = { config: { 'group.protocol': 'consumer' }, ...(byPattern && { pattern: 't[12]' }) };
  return changedConsumer(args, change, 'kraft');
}

/** A third of the groups stay classic. In a mixed one, a restart may move a member to the consumer protocol. */
export function withProtocols(scenario: FaultScenario): FaultScenario {
  const { header } = scenario;
  if (header.mode !== 'kraft') return scenario;
  const seed = header.seed ?? 1;
  const dice = new Dice(seed, 'protocols');
  const shareOf = (group: string): number => new Dice(seed, `protocol of ${group}`).oneOf(0, 0.5, 1);
  const movable = new Set<unknown>();
  const steps = scenario.steps.map((step): Step => {
    if ('restart' in step && typeof step.restart === 'string' && movable.delete(step.restart))
      return { restartWith: { node: step.restart, config: { 'group.protocol': 'consumer' } } };
    if (!('startConsumer' in step)) return step;
    const args = step.startConsumer;
    if (!CAPABLE.has(args.client) || shareOf(args.group) === 0) return step;
    if (dice.chance(shareOf(args.group))) return { startConsumer: moved(args, dice) };
    // In Kafka, a static member that upgrades a group in the middle of a rebalance can leave partitions with nobody.
    if (dice.chance(0.5) && !args.config?.['group.instance.id']) movable.add(args.name);
    return step;
  });
  return { header: { ...header, config: { ...header.config, ...brokerSettings(dice) } }, steps };
}
