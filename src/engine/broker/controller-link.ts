import { brokerName } from '../../model/names';
import { Api, ErrorCode, type AlterPartitionResponsePartitionData, type ApiDefinition } from '../../protocol';
import { groupBy } from '../collections';
import { exchange } from '../sim/exchange';
import { spawn, type Flow } from '../sim/flow';
import type { Broker } from './broker';
import type { IsrProposal, Partition } from './partition';

const RETRY_BACKOFF_MS = 50;

/** The leader's state is out of date, and stays as it is until the next LeaderAndIsr replaces it. */
const SUPERSEDED: readonly number[] = [
  ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
  ErrorCode.UNKNOWN_TOPIC_ID,
  ErrorCode.FENCED_LEADER_EPOCH,
  ErrorCode.INVALID_UPDATE_VERSION,
];

/** What a broker asks of the controller: ISR changes, producer ids, and leave to stop. */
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

  /** Asks for its leaderships to be moved, until none is left or the tries run out. */
  *controlledShutdown(): Flow {
    const { id, config, process } = this.broker;
    for (let triesLeft = config.settings['controlled.shutdown.max.retries']; triesLeft > 0; triesLeft--) {
      const response = yield* this.ask(Api.ControlledShutdown, { brokerId: id, brokerEpoch: this.broker.epoch });
      if (response?.errorCode === ErrorCode.NONE && response.remainingPartitions.length === 0) return;
      if (triesLeft > 1) yield* process.sleep(config.settings['controlled.shutdown.retry.backoff.ms']);
    }
  }

  private *ask<Request, Response>(api: ApiDefinition<Request, Response>, request: Request): Flow<Response | undefined> {
    const { metadata, process, config } = this.broker;
    if (metadata.controllerId < 0) return undefined;
    return yield* exchange(
      process,
      brokerName(metadata.controllerId),
      api,
      request,
      config.settings['controller.socket.timeout.ms'],
    );
  }

  private *allocateProducerIds(): Flow {
    this.producerIds.asking = true;
    const block = yield* this.ask(Api.AllocateProducerIds, {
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
      const response = yield* this.ask(Api.AlterPartition, {
        brokerId: broker.id,
        brokerEpoch: broker.epoch,
        topics: sent.map(([topicId, proposals]) => ({
          topicName: '',
          topicId,
          partitions: proposals.map(([{ index }, { isr, leaderEpoch, partitionEpoch }]) => ({
            partitionIndex: index,
            leaderEpoch,
            newIsr: [],
            newIsrWithEpochs: isr.map((brokerId) => ({ brokerId, brokerEpoch: -1 })),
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
