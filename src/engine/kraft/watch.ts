import type { EventBody } from '../../model/events';
import { SHOWN_RECORDS, type LoggedRecord } from '../../model/quorum';
import { groupBy, sameList } from '../collections';
import type { World } from '../world';
import { MetadataImage, type PartitionImage } from './image';
import type { Change, MetadataBatch } from './raft/metadata-log';
import type { RaftDisk } from './raft/replica';

/** Keeps the books of the quorum for the views: who leads, and what is committed. No node learns anything from it. */
export class QuorumWatch {
  readonly image = new MetadataImage();
  /** The latest leader, and its disk. */
  latest: { id: number; epoch: number; disk: RaftDisk; resigned: boolean; event: number | null } | undefined;
  /** Rises whenever any of this, or the latest leader's log, changes. */
  version = 0;
  private shown = { version: -1, records: [] as LoggedRecord[] };

  constructor(private readonly world: World) {}

  get leader(): number | undefined {
    return this.latest?.resigned === false ? this.latest.id : undefined;
  }

  /** The end of the latest leader's log. */
  get records(): LoggedRecord[] {
    const log = this.latest?.disk.log;
    if (log && this.shown.version !== this.version) {
      const batches = log.read(log.endOffset - SHOWN_RECORDS);
      const records = batches.flatMap(({ logged }) => logged.slice(-SHOWN_RECORDS)).slice(-SHOWN_RECORDS);
      this.shown = { version: this.version, records };
    }
    return this.shown.records;
  }

  onElected(id: number, disk: RaftDisk): void {
    if (disk.epoch > (this.latest?.epoch ?? 0))
      this.latest = { id, epoch: disk.epoch, disk, resigned: false, event: this.world.sim.cause };
    this.version++;
  }

  /** The event of that epoch's election, if it is the latest. */
  electionOf(epoch: number): number | null {
    return this.latest?.epoch === epoch ? this.latest.event : null;
  }

  onResigned(epoch: number): void {
    if (this.latest?.epoch === epoch) this.latest.resigned = true;
    this.version++;
  }

  onAppend(): void {
    this.version++;
  }

  /** Records what the batches change, unless an earlier leader has committed them. */
  onCommit(batches: readonly MetadataBatch[]): void {
    const { sim } = this.world;
    const { cause } = sim;
    for (const batch of batches) if (batch.baseOffset === this.image.endOffset) this.commit(batch);
    sim.cause = cause;
  }

  private commit(batch: MetadataBatch): void {
    const { sim } = this.world;
    const { changes, baseOffset, logged } = batch;
    this.version++;
    sim.cause = batch.cause;
    // What happens to a broker comes last in its batch, but is the reason for the rest.
    changes.forEach((change, index) => this.reportBroker(change, baseOffset + index));
    const reason = sim.cause;
    const created = groupBy(
      changes.filter(({ type }) => type === 'PartitionRecord'),
      ({ topic }) => topic,
    );
    const newTopics = new Map<Change['topic'], number | null>();
    batch.logged = changes.map((change, index) => {
      const added = created.get(change.topic)?.length ?? 0;
      if (added > 0 && !newTopics.has(change.topic)) newTopics.set(change.topic, this.reportGrowth(change, added));
      const event = this.report(change) ?? newTopics.get(change.topic) ?? reason;
      return { ...(logged[index] as LoggedRecord), event };
    });
  }

  private reportGrowth(first: Change, added: number): number | null {
    const topic = first.topic ?? '';
    const had = this.image.topics.get(topic)?.partitions.length;
    return this.world.sim.note(
      had === undefined
        ? { type: 'topicCreated', topic, partitions: added }
        : { type: 'partitionsAdded', topic, total: had + added },
    );
  }

  private reportBroker({ type, fields, uncleanShutdown: unclean = false }: Change, offset: number): void {
    if (!('brokerEpoch' in fields) || type === 'ProducerIdsRecord') return;
    const { brokerId: broker, brokerEpoch: epoch } = fields;
    const before = this.image.brokers.get(broker);
    const record = (change: 'registered' | 'fenced' | 'unfenced' | 'controlled-shutdown'): void =>
      void this.world.sim.record({ type: 'brokerRegistration', broker, epoch, offset, change, unclean });
    if (type === 'RegisterBrokerRecord' && before?.brokerEpoch !== epoch) record('registered');
    if (type !== 'BrokerRegistrationChangeRecord') return;
    if (fields.inControlledShutdown) record('controlled-shutdown');
    else if ((fields.fenced === 1) !== before?.fenced) record(before?.fenced ? 'unfenced' : 'fenced');
  }

  /** Applies the change, and gives its event if it has one of its own. */
  private report(change: Change): number | null {
    const { sim, ledger, startOffsets } = this.world;
    const { type, fields } = change;
    const topic = change.topic ?? '';
    const partitions = this.image.topics.get(topic)?.partitions ?? [];
    const before = 'partitionId' in fields ? partitions[fields.partitionId] : undefined;
    const cleared = type === 'ClearElrRecord' ? this.withElr(fields.topicName) : [];
    this.image.apply(change);
    if (change.topic) sim.marks?.topics.add(change.topic);
    for (const place of cleared) sim.note({ type: 'elrChanged', ...place, elr: [] });
    if (before) return this.reportPartition(topic, before, partitions[before.index] as PartitionImage, change);
    if (type !== 'RemoveTopicRecord') return null;
    startOffsets.delete(topic);
    ledger.closeTopic(topic);
    return sim.note({ type: 'topicDeleted', topic });
  }

  private withElr(topicName: string): { topic: string; partition: number; previous: readonly number[] }[] {
    return [...this.image.topics.values()]
      .filter(({ name }) => topicName === '' || name === topicName)
      .flatMap(({ name: topic, partitions }) =>
        partitions.map(({ index, eligibleLeaderReplicas: previous }) => ({ topic, partition: index, previous })),
      )
      .filter(({ previous }) => previous.length > 0);
  }

  private reportPartition(
    topic: string,
    before: PartitionImage,
    after: PartitionImage,
    { election = 'offline' }: Change,
  ): number | null {
    const place = { topic, partition: after.index };
    const { leader, leaderEpoch, isr, replicas, eligibleLeaderReplicas: elr } = after;
    const { addingReplicas: adding, removingReplicas: removing } = after;
    const events: EventBody[] = [];
    if (leader !== before.leader)
      events.push({ type: 'leaderChanged', ...place, leader, previous: before.leader, leaderEpoch, isr, election });
    else if (!sameList(isr, before.isr)) events.push({ type: 'isrChanged', ...place, isr, previous: before.isr });
    if (!sameList(elr, before.eligibleLeaderReplicas))
      events.push({ type: 'elrChanged', ...place, elr, previous: before.eligibleLeaderReplicas });
    if (!sameList(replicas, before.replicas) || !sameList(removing, before.removingReplicas)) {
      const phase = adding.length + removing.length > 0 ? 'started' : 'completed';
      events.push({ type: 'reassignment', ...place, phase, replicas, adding, removing });
    }
    return events.map((event) => this.world.sim.note(event))[0] ?? null;
  }
}
