import { formatDuration } from '../../model/duration';
import { NETWORK_TIMERS } from './network';
import type { Timers } from './timer';

export const PRODUCER_TIMERS: Timers<'producer'> = {
  ...NETWORK_TIMERS,
  'linger.ms': {
    summary: 'How long a producer waits for more records before it sends a batch that is not full.',
    enforcedBy: "The producer's sender thread.",
    resetBy: 'Nothing: it runs from the first record of each batch.',
    onExpiry: 'The batch is ready to send.',
    meaning: ({ ms, time, cite }) =>
      ms === 0
        ? 'A record is sent as soon as the connection is free. Batches still form while it is busy.'
        : `A record waits up to ${time}; less if its batch reaches ${cite('batch.size')} first.`,
  },
  'delivery.timeout.ms': {
    summary: 'How long a producer keeps trying to deliver a record, over all attempts.',
    enforcedBy: "The producer's sender thread.",
    resetBy: 'Nothing: it runs from the creation of the batch, and retries do not reset it.',
    onExpiry: 'The send fails with TimeoutException. The broker may have stored the record all the same.',
    meaning: ({ time, get, cite }) =>
      get('retries') === 0
        ? `With ${cite('retries')}, the first attempt that fails ends the send. A batch that cannot be sent waits ${time}.`
        : `A send succeeds or fails within ${time}. An attempt that gets no answer uses up ${cite('request.timeout.ms')} of that.`,
  },
  'max.block.ms': {
    summary: 'How long `send()` may block, waiting for metadata or for room in the buffer.',
    enforcedBy: 'The producer, on the thread that calls.',
    resetBy: 'Each call. Both waits share the one timer.',
    onExpiry: 'The send fails with TimeoutException, and the record is not sent.',
    meaning: ({ time, cite }) =>
      `When a topic is unknown or ${cite('buffer.memory')} is used up, each send holds the application for up to ${time}.`,
  },
  'transaction.timeout.ms': {
    summary: 'How long a transaction may stay open.',
    enforcedBy: 'The transaction coordinator, which is told it on InitProducerId.',
    resetBy: 'Nothing: it runs from when the first partition is added to the transaction.',
    onExpiry: 'The coordinator aborts the transaction and raises the epoch. The producer is then fenced.',
    meaning: ({ ms, time, broker }) =>
      broker && ms > broker['transaction.max.timeout.ms']
        ? "This is above the broker's `transaction.max.timeout.ms`, so the producer cannot start."
        : `If this producer dies in a transaction, \`read_committed\` consumers of its partitions wait about ${time}, unless it restarts sooner.`,
  },
  'request.timeout.ms': {
    summary: 'How long a producer waits for the answer to one request.',
    enforcedBy: 'The producer. With `acks=all`, the leader also waits this long for its followers.',
    resetBy: 'Each request has its own timer.',
    onExpiry:
      'The producer closes the connection and retries, while `retries` and `delivery.timeout.ms` allow. The first attempt may have been stored.',
    meaning: ({ time, get }) => {
      if (get('acks') === '0') return `With \`acks=0\` no answer to a send is awaited. Other requests wait ${time}.`;
      if (get('retries') === 0) return `A send that gets no answer fails after ${time}, since \`retries\` is 0.`;
      const outcome = get('enable.idempotence')
        ? 'Idempotence keeps the retry from storing it twice.'
        : 'Idempotence is off, so the retry may store it twice.';
      return `A batch that gets no answer is sent again after ${time}, within ${formatDuration(get('delivery.timeout.ms'))} in all. ${outcome}`;
    },
  },
};
