import { Api, ErrorCode, type AlterPartitionResponsePartitionData } from '../../protocol';
import { groupBy } from '../collections';
import { spawn, type Flow } from '../sim/flow';
import type { Broker } from './broker';
import type { IsrProposal, Partition } from './partition';

const RETRY_BACKOFF_MS = 50;
export const PRODUCER_IDS_PER_BLOCK = 1000;

/** The leader's state is out of date, and stays as it is until the controller's news replaces it. */
const SUPERSEDED: readonly number[] = [
  ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
  ErrorCode.UNKNOWN_TOPIC_ID,
  ErrorCode.FENCED_LEADER_EPOCH,
  ErrorCode.INVALID_UPDATE_VERSION,
  ErrorCode.INVALID_REQUEST,
  ErrorCode.NEW_LEADER_ELECTED,
];

/** What a broker asks of the controller: ISR changes and producer ids. */
export class ControllerLink {
  private readonly unsent = new Map<Partition, IsrProposal>();
  private proposing = false;
  private producerIds = { next: 0, end: 0, asking: false };

  constructor(private readonly broker: Broker) {}

  proposeIsr(partition: Partition, proposal: IsrProposal): void {
    this.unsent.set(partition, proposal);
    if (!this.proposing) spawn(this.sendProposals());
  }

  /** Undefined while the broker waits for its first block of ids, or its next. */
  nextProducerId(): number | undefined {
    const ids = this.producerIds;
    if (ids.next < ids.end) return ids.next++;
    if (!ids.asking) spawn(this.allocateProducerIds());
    return undefined;
  }

  private *allocateProducerIds(): Flow {
    this.producerIds.asking = true;
    const block = yield* this.broker.askController(Api.AllocateProducerIds, {
      brokerId: this.broker.id,
      brokerEpoch: this.broker.epoch,
    });
    const next = block?.producerIdStart ?? 0;
    this.producerIds = { next, end: next + (block?.producerIdLen ?? 0), asking: false };
  }

  /** One AlterPartition is in flight at a time, with every proposal that has come up meanwhile. */
  private *sendProposals(): Flow {
    const { broker, unsent } = this;
    this.proposing = true;
    yield* broker.process.sleep(0);
    for (;;) {
      for (const [partition, proposal] of unsent) if (partition.proposal !== proposal) unsent.delete(partition);
      if (unsent.size === 0) break;
      const sent = [...groupBy(unsent, ([partition]) => partition.log.topicId)];
      const response = yield* broker.askController(Api.AlterPartition, {
        brokerId: broker.id,
        brokerEpoch: broker.epoch,
        topics: sent.map(([topicId, proposals]) => ({
          topicName: '',
          topicId,
          partitions: proposals.map(([{ index }, { members, leaderEpoch, partitionEpoch }]) => ({
            partitionIndex: index,
            leaderEpoch,
            newIsr: [],
            newIsrWithEpochs: members,
            leaderRecoveryState: 0,
            partitionEpoch,
          })),
        })),
      });
      sent.forEach(([, proposals], topicIndex) => {
        proposals.forEach(([partition, proposal], index) => {
          const answer = response?.topics[topicIndex]?.partitions[index];
          if (answer && partition.proposal === proposal) this.onAnswer(partition, answer);
        });
      });
      const mustRetry = sent.some(([, proposals]) =>
        proposals.some(([partition, proposal]) => partition.proposal === proposal && unsent.has(partition)),
      );
      if (mustRetry) yield* broker.process.sleep(RETRY_BACKOFF_MS);
    }
    this.proposing = false;
  }

  private onAnswer(
    partition: Partition,
    { errorCode, isr, partitionEpoch }: AlterPartitionResponsePartitionData,
  ): void {
    if (errorCode === ErrorCode.NONE) partition.commitIsr(isr, partitionEpoch);
    else if (errorCode === ErrorCode.INELIGIBLE_REPLICA) partition.proposal = undefined;
    else if (SUPERSEDED.includes(errorCode)) this.unsent.delete(partition);
  }
}
