// Gives the clients of a fault run other libraries and ways to commit. It has dice of its own, so the faults stay the same.
import { SIMULATED_CLIENTS, type CommitMode, type SimulatedClient } from '../../src/model/client-steps';
import type { ClusterHeader, Config, StartConsumer, StartProducer, Step } from '../../src/model/steps';
import { checkSettings, resolveSettings, settingsKeptBy } from '../../src/settings';
import { Dice } from './dice';

/** Whether a crash may make it skip records, as it would in Kafka. */
export const commitsAhead = ({ client, commit, config }: StartConsumer): boolean =>
  commit === 'before' ||
  (client === 'librdkafka' && commit === 'auto' && config?.['enable.auto.offset.store'] !== false);

/** The checkers read these from the step, so they must not be left to another client's defaults. */
function spelledOut(scope: 'consumer' | 'producer', config: Config = {}): Config {
  if (scope === 'consumer') return { 'isolation.level': 'read_uncommitted', ...config };
  const { acks, 'enable.idempotence': idempotent } = resolveSettings('producer', config);
  return { ...config, acks, 'enable.idempotence': idempotent };
}

function consumer(args: StartConsumer, dice: Dice, { seed = 1, mode }: ClusterHeader): StartConsumer {
  if (args.client || args.forward || args.config?.['group.protocol']) return args;
  // kafkajs can share a group with no other client, nor with members that read other topics.
  const isKafkajs = new Dice(seed, args.group).chance(0.15) && !args.config?.['group.instance.id'];
  const client: SimulatedClient = isKafkajs
    ? 'kafkajs'
    : dice.oneOf(...SIMULATED_CLIENTS.filter((each) => each !== 'kafkajs'));
  const commit: CommitMode = args.config?.['enable.auto.commit'] ? 'auto' : dice.oneOf('after', 'after', 'before');
  const given = { ...spelledOut('consumer', args.config), 'enable.auto.offset.store': dice.chance(0.5) };
  const config = settingsKeptBy('consumer', given, { client, mode });
  if (isKafkajs) return { ...args, client, commit, config, topics: ['t1'] };
  const fits =
    'partition.assignment.strategy' in config && checkSettings('consumer', config, { client, mode }).length === 0;
  return fits ? { ...args, client, commit, config } : { ...args, commit };
}

function producer(args: StartProducer, dice: Dice, { mode }: ClusterHeader): StartProducer {
  const client = dice.oneOf(...SIMULATED_CLIENTS);
  const config = settingsKeptBy('producer', spelledOut('producer', args.config), { client, mode });
  return checkSettings('producer', config, { client, mode }).length === 0 ? { ...args, client, config } : args;
}

/** Half of all runs keep to Java. In the others, a consumer's restart may also become that of its whole group. */
export function withProfiles(header: ClusterHeader, steps: Step[]): Step[] {
  const dice = new Dice(header.seed ?? 1, 'profiles');
  if (dice.chance(0.5)) return steps;
  const groups = new Map<unknown, string>();
  return steps.map((step) => {
    if ('startProducer' in step) return { startProducer: producer(step.startProducer, dice, header) };
    if ('startConsumer' in step) {
      groups.set(step.startConsumer.name, step.startConsumer.group);
      return { startConsumer: consumer(step.startConsumer, dice, header) };
    }
    const group = 'restart' in step ? groups.get(step.restart) : undefined;
    return group !== undefined && dice.chance(0.3) ? { rollingRestart: { group, pause: '500ms' } } : step;
  });
}
