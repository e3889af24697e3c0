// "Copy into the lab": a scenario with a real cluster's shape. It has no records, addresses or secrets.
import { LIMITS } from '../model/limits';
import { brokerName, OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../model/names';
import type { ObservedGroup, ObservedMember, ObservedState, ObservedTopic } from '../model/observed';
import { DEFAULT_CONTROLLERS, MAX_CONTROLLERS, type Mode } from '../model/quorum';
import type { ClusterHeader, Config, Step } from '../model/steps';
import { listed } from '../model/wording-parts';
import { ASSIGNORS, checkSettings, type Scope, settingsKeptBy } from '../settings';

export interface Copy {
  header: ClusterHeader;
  steps: Step[];
  /** How the copy differs from the cluster. */
  approximations: string[];
}

/** Kept free for the internal topics that the lab creates by itself. */
const SPARE_PARTITIONS = 1000;
const COMPACTED = { 'cleanup.policy': 'compact' };
const MAX_NAME = 200;
const RESERVED_NAME = /^(broker-\d+|controller(-\d+)?|zookeeper|all|producer|admin)$/;

/** Collects what is left out or changed, by the sentence that introduces it. */
class Notes {
  private readonly lists = new Map<string, Set<string>>();

  add(heading: string, item: string): void {
    this.lists.set(heading, (this.lists.get(heading) ?? new Set<string>()).add(item));
  }

  get lines(): string[] {
    return [...this.lists].map(([heading, items]) => `${heading}: ${listed([...items], LIMITS.brokers)}.`);
  }
}

/** The settings that the lab models and accepts. */
function usable(scope: Scope, given: Config, mode: Mode, notes: Notes): Config {
  let kept = settingsKeptBy(scope, given, { mode });
  for (;;) {
    const [refused] = checkSettings(scope, kept, { mode });
    if (!refused || !(refused.name in kept)) break;
    kept = Object.fromEntries(Object.entries(kept).filter(([name]) => name !== refused.name));
  }
  for (const name of Object.keys(given)) if (!(name in kept)) notes.add('Settings that the lab does not take', name);
  return kept;
}

const withConfig = (config: Config): { config?: Config } => (Object.keys(config).length > 0 ? { config } : {});

const topicsOf = ({ subscription, assignment }: ObservedMember, group: ObservedGroup): string[] => {
  const told = [...(subscription ?? []), ...Object.keys(assignment ?? {})];
  return told.length > 0 ? [...new Set(told)] : Object.keys(group.committed ?? {});
};

/** Where not all fit, those that a group reads come first. */
function chooseTopics(state: ObservedState, notes: Notes): [string, ObservedTopic][] {
  const read = new Set(
    Object.values(state.groups).flatMap((group) =>
      Object.values(group.members).flatMap((member) => topicsOf(member, group)),
    ),
  );
  // The offsets topic goes first of all: its placement decides the coordinators.
  const rank = (name: string): number => (name === OFFSETS_TOPIC ? 2 : Number(read.has(name)));
  let room = LIMITS.partitions - SPARE_PARTITIONS;
  return Object.entries(state.topics)
    .filter(([name, { partitions }]) => name !== TRANSACTIONS_TOPIC && partitions.length > 0)
    .sort(([a], [b]) => rank(b) - rank(a))
    .filter(([name, { partitions }]) => {
      const fits = partitions.length <= room;
      if (fits) room -= partitions.length;
      else notes.add(`Topics past the lab's limit of ${LIMITS.partitions} partitions`, name);
      return fits;
    });
}

function memberConfig(
  group: ObservedGroup,
  { protocol, instanceId }: ObservedMember,
  mode: Mode,
  notes: Notes,
): Config {
  const { assignor } = group;
  const modern = protocol === 'consumer' && mode === 'kraft';
  const choices: readonly string[] = modern ? ['uniform', 'range'] : ASSIGNORS;
  const known = assignor !== null && choices.includes(assignor);
  if (assignor !== null && !known && protocol === group.protocol)
    notes.add('Assignors replaced by the default', assignor);
  const config = {
    ...(modern && { 'group.protocol': 'consumer' }),
    ...(known && { [modern ? 'group.remote.assignor' : 'partition.assignment.strategy']: assignor }),
    ...(instanceId !== null && { 'group.instance.id': instanceId }),
  };
  return usable('consumer', config, mode, notes);
}

function consumerSteps(state: ObservedState, copied: ReadonlySet<string>, notes: Notes): Step[] {
  const names = new Set<string>();
  return Object.entries(state.groups).flatMap(([group, observed]) => {
    const consumes = observed.protocolType === 'consumer' && group !== '' && group.length <= MAX_NAME;
    const steps = Object.entries(consumes ? observed.members : {}).flatMap(([key, member]): Step[] => {
      const topics = topicsOf(member, observed).filter((topic) => copied.has(topic));
      if (topics.length === 0) return [];
      if (names.size >= LIMITS.clients - 1) {
        notes.add(`Groups with members past the lab's limit of ${LIMITS.clients} clients`, group);
        return [];
      }
      const base = key.replace(/[^\w.-]/g, '-').slice(0, MAX_NAME);
      let name = RESERVED_NAME.test(base) ? `${base}-client` : base;
      for (let number = 2; names.has(name); number++) name = `${base}.${number}`;
      names.add(name);
      return [
        { startConsumer: { name, group, topics, ...withConfig(memberConfig(observed, member, state.mode, notes)) } },
      ];
    });
    if (steps.length === 0) notes.add('Groups left out, with no consumer of a copied topic', group);
    return steps;
  });
}

function brokerConfig(state: ObservedState, brokers: number, notes: Notes): Config {
  const offsets = state.topics[OFFSETS_TOPIC]?.partitions ?? [];
  const config: Record<string, Config[string]> = { ...state.config };
  // The topic outlives a change of the settings that it was created with.
  if (offsets[0]) {
    config['offsets.topic.num.partitions'] = offsets.length;
    config['offsets.topic.replication.factor'] = Math.min(offsets[0].replicas.length, brokers);
  }
  return usable('broker', config, state.mode, notes);
}

export function copyOf(state: ObservedState): Copy {
  const { mode, quorum } = state;
  const notes = new Notes();
  const ids = Object.keys(state.brokers)
    .map(Number)
    .sort((a, b) => a - b);
  const brokers = Math.min(ids.length, LIMITS.brokers);
  const labIds = new Map(ids.map((id, index) => [id, (index % brokers) + 1]));
  for (const [id, labId] of labIds) {
    if (id !== labId) notes.add('Brokers with other ids here', `${id} is ${brokerName(labId)}`);
    if (state.brokers[id]?.up === false) notes.add('Brokers that were down, and are up here', String(id));
  }
  if (!state.config) notes.add('Settings that could not be read, and have their defaults', 'the brokers');

  const topics = chooseTopics(state, notes);
  const creations = topics.map(([name, { partitions, config }]): Step => {
    const placed = partitions.map(({ replicas }) => [...new Set(replicas.map((id) => labIds.get(id) ?? 1))]);
    // A new topic's partitions all have the same number of replicas, unlike one that is being reassigned.
    const factor = placed.reduce((least, replicas) => Math.min(least, replicas.length), Infinity);
    if (partitions.some(({ replicas }) => replicas.length !== factor))
      notes.add('Topics with fewer replicas here', name);
    if (partitions.some(({ leader, replicas }) => leader !== replicas[0]))
      notes.add('Topics that have their preferred leaders only here', name);
    if (!config) notes.add('Settings that could not be read, and have their defaults', name);
    const assignment = placed.map((replicas) => replicas.slice(0, factor));
    return {
      createTopic: {
        name,
        assignment,
        ...withConfig(usable('topic', config ?? (name === OFFSETS_TOPIC ? COMPACTED : {}), mode, notes)),
      },
    };
  });
  const consumers = consumerSteps(state, new Set(topics.map(([name]) => name)), notes);
  const controllers = Math.min(Object.keys(quorum?.voters ?? {}).length || DEFAULT_CONTROLLERS, MAX_CONTROLLERS);
  return {
    header: {
      mode,
      ...(mode === 'kraft' && { controllers }),
      brokers,
      ...withConfig(brokerConfig(state, brokers, notes)),
    },
    steps: [...creations, ...consumers, { wait: '15s' }],
    approximations: [
      'A copy of a real cluster, without its records, offsets, racks or producers. Add steps at the end, such as "- crash: broker-1".',
      'Kafka does not tell a consumer’s settings, so each has Java’s defaults. The controller may be another node.',
      ...notes.lines,
    ],
  };
}
