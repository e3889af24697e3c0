// Samples of clusters that are made up.
import type { ObservedGroup, ObservedMember, ObservedState, ObservedTopic } from '../../../src/model/observed';
import { type Assignment, stateMap } from '../../../src/model/state';

export const topic = (assignment: number[][], config: ObservedTopic['config'] = {}): ObservedTopic => ({
  config,
  partitions: assignment.map((replicas) => ({
    leader: replicas[0] ?? -1,
    replicas,
    isr: replicas,
    leaderEpoch: 0,
    logStartOffset: 0,
    highWatermark: 0,
    logEndOffset: 0,
  })),
});

const member = (memberId: string, assignment: Assignment | null): ObservedMember => ({
  memberId,
  instanceId: null,
  host: '',
  protocol: 'classic',
  epoch: null,
  subscription: assignment && Object.keys(assignment),
  assignment,
  target: null,
});

export const group = (
  members: Record<string, Assignment | null>,
  rest: Partial<ObservedGroup> = {},
): ObservedGroup => ({
  offsetsPartition: 0,
  coordinator: 1,
  protocol: 'classic',
  protocolType: 'consumer',
  state: 'Stable',
  generation: null,
  leader: null,
  assignor: 'range',
  committed: {},
  lag: {},
  rebalances: null,
  members: stateMap(Object.entries(members).map(([name, assignment]) => [name, member(name, assignment)])),
  ...rest,
});

export const sample = (brokers: number[], rest: Partial<ObservedState> = {}): ObservedState => ({
  timeMs: 0,
  mode: 'zookeeper',
  clusterId: 'id',
  controller: brokers[0] ?? null,
  quorum: null,
  config: {},
  brokers: stateMap(brokers.map((id) => [id, { up: true, address: 'secret.example:9092', rack: null }])),
  topics: {},
  groups: {},
  znodes: null,
  znodeStats: null,
  consumers: null,
  producers: null,
  ledger: null,
  problems: [],
  ...rest,
});
