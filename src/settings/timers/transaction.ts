import type { Timer } from './timer';

const COORDINATOR = 'The transaction coordinator';

export const BROKER_TRANSACTION_TIMERS = {
  'transaction.max.timeout.ms': {
    summary: 'The longest `transaction.timeout.ms` that a producer may ask for.',
    enforcedBy: `${COORDINATOR}, on InitProducerId.`,
    onExpiry:
      'It is a bound, not a timer. A producer that asks for more gets INVALID_TRANSACTION_TIMEOUT and cannot start.',
    meaning: ({ time }) =>
      `A producer that dies in a transaction can hold \`read_committed\` consumers up for about ${time} at most.`,
  },
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': {
    summary: 'How often the coordinator looks for transactions that have been open for too long.',
    enforcedBy: `${COORDINATOR}.`,
    resetBy: 'Each check.',
    onExpiry: "It aborts each transaction that is past its `transaction.timeout.ms`, and raises that producer's epoch.",
    meaning: ({ time }) => `A transaction is aborted up to ${time} after its timeout.`,
  },
  'transactional.id.expiration.ms': {
    summary: 'How long an unused transactional id is remembered.',
    enforcedBy: `${COORDINATOR}, every \`transaction.remove.expired.transaction.cleanup.interval.ms\`.`,
    resetBy: "Each change of the id's state.",
    onExpiry:
      'The id is forgotten, unless it has a transaction under way. Its producer then gets INVALID_PRODUCER_ID_MAPPING.',
    meaning: ({ time }) => `A producer that starts no transaction for ${time} must be initialised again.`,
  },
  'transaction.remove.expired.transaction.cleanup.interval.ms': {
    summary: 'How often the coordinator looks for transactional ids to forget.',
    enforcedBy: `${COORDINATOR}.`,
    resetBy: 'Each check.',
    onExpiry: 'It writes a tombstone for each id that is past `transactional.id.expiration.ms`.',
    meaning: ({ time }) => `An expired id stays for up to ${time} more.`,
  },
} satisfies Record<string, Timer<'broker'>>;
