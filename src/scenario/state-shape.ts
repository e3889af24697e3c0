// The fields of the state, as data, so that an `expect` can be checked before there is a cluster.
import type { ClusterState, Json } from '../model/state';
import type { Config } from '../model/steps';
import { GROUP_ACCOUNT, REBALANCE_ACCOUNT } from './cost-shape';
import { QUORUM_SHAPE } from './quorum-shape';

export type Shape =
  | 'number'
  | 'text'
  | 'boolean'
  | 'json'
  | { list: Shape }
  | { byName: Shape }
  | { byNumber: Shape }
  | { fields: Readonly<Record<string, Shape>> };

/** The one shape that describes `T`: a change to the state does not compile until it is made here too. */
type ShapeOf<T> = [Json] extends [T | null]
  ? 'json'
  : [T] extends [number]
    ? 'number'
    : [T] extends [boolean]
      ? 'boolean'
      : [T] extends [Config[string]]
        ? 'text'
        : T extends readonly (infer Item)[]
          ? { list: ShapeOf<NonNullable<Item>> }
          : string extends keyof T
            ? { byName: ShapeOf<NonNullable<T[keyof T]>> }
            : number extends keyof T
              ? { byNumber: ShapeOf<NonNullable<T[keyof T]>> }
              : { fields: { [Key in keyof T]-?: ShapeOf<NonNullable<T[Key]>> } };

const numbers = { list: 'number' } as const;
const texts = { list: 'text' } as const;
const config = { byName: 'text' } as const;
const assignment = { byName: numbers } as const;
const offsets = { byName: { byNumber: 'number' } } as const;

const partition = {
  fields: {
    leader: 'number',
    replicas: numbers,
    addingReplicas: numbers,
    removingReplicas: numbers,
    isr: numbers,
    elr: numbers,
    lastKnownElr: numbers,
    leaderEpoch: 'number',
    logStartOffset: 'number',
    highWatermark: 'number',
    lastStableOffset: 'number',
    logEndOffset: 'number',
    segments: numbers,
    storedRecords: 'number',
    replicaEndOffsets: { byNumber: 'number' },
  },
} as const;

const member = {
  fields: {
    memberId: 'text',
    node: 'text',
    instanceId: 'text',
    subscription: texts,
    assignment,
    protocol: 'text',
    epoch: 'number',
    state: 'text',
    target: assignment,
    revoking: assignment,
    held: 'text',
    sessionTimeoutMs: 'number',
    rebalanceTimeoutMs: 'number',
  },
} as const;

const group = {
  fields: {
    offsetsPartition: 'number',
    coordinator: 'number',
    state: 'text',
    protocol: 'text',
    generation: 'number',
    assignmentEpoch: 'number',
    leader: 'text',
    assignor: 'text',
    members: { byName: member },
    committed: offsets,
    lag: offsets,
    rebalances: {
      list: { fields: { startMs: 'number', endMs: 'number', cause: 'text', member: 'text', ...REBALANCE_ACCOUNT } },
    },
    ...GROUP_ACCOUNT,
  },
} as const;

const consumer = {
  fields: {
    group: 'text',
    topics: texts,
    activity: 'text',
    assignment,
    received: texts,
    receivedCount: 'number',
    config: { byName: 'text' },
    client: 'text',
    forward: { fields: { topic: 'text', transactionalId: 'text', acked: 'number', failed: 'number' } },
    error: 'text',
  },
} as const;

const pageCounts = { hits: 'number', misses: 'number' } as const;

const pageCache = {
  fields: {
    capacityPages: 'number',
    residentPages: 'number',
    dirtyPages: 'number',
    ...pageCounts,
    readers: { byName: { fields: pageCounts } },
  },
} as const;

const transaction = {
  fields: {
    statePartition: 'number',
    coordinator: 'number',
    state: 'text',
    producerId: 'number',
    producerEpoch: 'number',
    timeoutMs: 'number',
    partitions: assignment,
  },
} as const;

const ledgerEntry = {
  fields: {
    id: 'number',
    timeMs: 'number',
    kind: 'text',
    topic: 'text',
    partition: 'number',
    firstOffset: 'number',
    lastOffset: 'number',
    count: 'number',
    producer: 'text',
    group: 'text',
    cause: 'number',
    event: 'number',
  },
} as const;

export const STATE_SHAPE: ShapeOf<ClusterState> = {
  fields: {
    timeMs: 'number',
    mode: 'text',
    controller: 'number',
    quorum: QUORUM_SHAPE,
    config,
    nodes: { byName: { fields: { kind: 'text', status: 'text', cutFrom: texts, slowTo: texts, software: 'text' } } },
    brokers: {
      byNumber: {
        fields: {
          up: 'boolean',
          registered: 'boolean',
          fenced: 'boolean',
          inControlledShutdown: 'boolean',
          error: 'text',
          awaitingExpiry: 'boolean',
          pageCache,
        },
      },
    },
    topics: { byName: { fields: { partitions: { list: partition }, config, markedForDeletion: 'boolean' } } },
    groups: { byName: group },
    transactions: { byName: transaction },
    consumers: { byName: consumer },
    producers: {
      byName: {
        fields: {
          client: 'text',
          topics: texts,
          acked: 'number',
          failed: 'number',
          error: 'text',
          transactionalId: 'text',
          inTransaction: 'boolean',
          config: { byName: 'text' },
        },
      },
    },
    znodes: { byName: 'json' },
    znodeStats: { byName: { fields: { version: 'number', ephemeralOwner: 'text' } } },
    ledger: {
      fields: {
        acked: 'number',
        lost: 'number',
        duplicated: 'number',
        groups: { byName: { fields: { reprocessed: 'number', skipped: 'number' } } },
        entries: { list: ledgerEntry },
      },
    },
  },
};
