import { Batch, ErrorCode, type ProduceRequest, type ProduceResponse } from '../protocol';
import { partitionName } from '../model/names';
import type { Ledger, Send } from './ledger/ledger';

/** Enters a real producer's batches in the ledger. Give the response to the function that comes back. */
export function followProduce(ledger: Ledger, request: ProduceRequest): (response: ProduceResponse) => void {
  ledger.sawRealProducer();
  const sends = new Map<string, Send>();
  for (const { name, partitionData } of request.topicData) {
    for (const { index, records } of partitionData) {
      const bytes = records?.[0];
      if (!bytes || bytes.length < Batch.BATCH_HEADER_BYTES) continue;
      const send = ledger.beginSend(name, index, Batch.recordCount(bytes));
      ledger.carry(send, bytes);
      sends.set(partitionName(name, index), send);
    }
  }
  return ({ responses }) => {
    for (const { name, partitionResponses } of responses) {
      for (const { index, errorCode, baseOffset } of partitionResponses) {
        const send = sends.get(partitionName(name, index));
        if (send && errorCode === ErrorCode.NONE) ledger.acknowledge(send, baseOffset);
      }
    }
  };
}
