import { Batch, ErrorCode, type ProduceRequest, type ProduceResponse } from '../protocol';
import { partitionName } from '../model/names';
import type { Attempt } from './ledger/send';
import type { Nodes } from './nodes';
import type { Host } from './sim/host';

/** Takes the response, or nothing if the connection has ended without one. */
export type OnProduced = (response?: ProduceResponse) => void;

/** Enters a real producer's batches in the ledger. */
export function followProduce(nodes: Nodes, client: Host, broker: number, request: ProduceRequest): OnProduced {
  const { ledger } = nodes;
  ledger.sawRealProducer();
  const attempts = new Map<string, Attempt>();
  for (const { name: given, topicId = '', partitionData } of request.topicData) {
    const name = nodes.quorum?.watch.image.topicsById.get(topicId)?.name ?? given;
    for (const { index, records } of partitionData) {
      if (!records?.[0] || records[0].length < Batch.BATCH_HEADER_BYTES) continue;
      // The ledger would keep a book for every name that a client makes up.
      if (!nodes.leadership(name, index)) continue;
      const send = ledger.beginSend(client.name, name, index, Batch.recordCount(records[0]));
      attempts.set(partitionName(name, index), ledger.attempt(client, send, records, broker, request.acks));
    }
  }
  return (response) => {
    if (!response) for (const attempt of attempts.values()) attempt.unanswered();
    for (const { name, partitionResponses } of response?.responses ?? []) {
      for (const { index, errorCode, baseOffset } of partitionResponses) {
        const attempt = attempts.get(partitionName(name, index));
        attempt?.answered(errorCode);
        if (errorCode === ErrorCode.NONE) attempt?.send.book.acknowledge(attempt.send, baseOffset);
      }
    }
  };
}
