import { Api, ErrorCode, type TxnOffsetCommitRequest, type TxnOffsetCommitResponse } from '../../../protocol';
import { CommitRequest } from '../../group/commits';
import { commitError } from '../../group/consumer/offset-access';
import type { AnyGroup } from '../../group/shard';
import { until, type Flow } from '../../sim/flow';
import { verifyWrite } from '../../transaction/verification';
import { defineHandler } from '../handler';

/** TxnOffsetCommit (key 28): offsets that count only once the transaction's commit marker follows them. */
export const txnOffsetCommit = defineHandler({
  api: Api.TxnOffsetCommit,
  *handle(request, broker, { version, connection }): Flow<TxnOffsetCommitResponse> {
    const { groupId, producerId, producerEpoch } = request;
    const asked = new CommitRequest(broker, request.topics);
    const refuse = (errorCode: number): TxnOffsetCommitResponse => {
      const loading = errorCode === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS || errorCode === ErrorCode.NETWORK_EXCEPTION;
      return asked.refused(
        !loading
          ? errorCode
          : version < 2
            ? ErrorCode.COORDINATOR_NOT_AVAILABLE
            : ErrorCode.COORDINATOR_LOAD_IN_PROGRESS,
      );
    };
    const shard = broker.groups.shardFor(groupId);
    if (typeof shard === 'number') return refuse(shard);
    if (asked.isEmpty) return asked.written(ErrorCode.NONE);
    // Kafka 3.9 creates the group first, so it stays even if the coordinator does not know of the transaction.
    if (!shard.groups.has(groupId) && !shard.isKafka4) shard.create(groupId);
    const { errorCode, verification } = yield* verifyWrite(broker, shard.partition, request, -1, version >= 4);
    if (errorCode !== ErrorCode.NONE) return refuse(errorCode);
    if (broker.groups.shardFor(groupId) !== shard) return refuse(ErrorCode.NOT_COORDINATOR);

    if (!shard.groups.has(groupId) && shard.isKafka4 && request.generationId >= 0)
      return refuse(ErrorCode.ILLEGAL_GENERATION);
    const group = shard.groups.get(groupId) ?? shard.create(groupId);
    const { producers } = shard.partition.log;
    const refusal =
      memberError(group, request, asked) ||
      (producers.mayWriteInTransaction(producerId, verification)
        ? producers.checkEpochs(producerId, producerEpoch)
        : ErrorCode.INVALID_TXN_STATE);
    if (refusal) return refuse(refusal);
    if (asked.commits.length === 0) return asked.written(ErrorCode.NONE);
    if (connection.options.real) broker.world.ledger.sawRealMember(groupId);
    return asked.written(yield* until<number>((resume) => shard.storeOffsets(group, asked.commits, resume, request)));
  },
});

/** From version 3 on a producer can name its consumer, and is then refused if that has lost its place in the group. */
function memberError(
  group: AnyGroup,
  { generationId, memberId, groupInstanceId }: TxnOffsetCommitRequest,
  { commits }: CommitRequest,
): number {
  if (generationId < 0 && (group.state === 'Empty' || (memberId === '' && groupInstanceId === null)))
    return ErrorCode.NONE;
  if (group.protocol === 'consumer') {
    const errorCode = commitError(group, memberId, generationId, commits);
    return errorCode === ErrorCode.STALE_MEMBER_EPOCH ? ErrorCode.ILLEGAL_GENERATION : errorCode;
  }
  const member = group.find(memberId, groupInstanceId, generationId);
  return typeof member === 'number' ? member : ErrorCode.NONE;
}
