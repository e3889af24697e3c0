// Where another client runs a timer otherwise than Java does. What is not said here is as in Java.
import { type ClientScope, type Library, NEVER } from '../clients';
import { sessionMeaning } from '../timers/consumer';
import type { Note, Reading } from '../timers/timer';
import { timeText } from '../units';

type Changes<S extends ClientScope> = Record<string, Partial<Note<S>>>;
type Sides = { [S in ClientScope]?: Changes<S> };

/** For a client whose pause does not grow. */
const flat = (summary: string): Partial<Note<ClientScope>> => ({
  summary,
  resetBy: 'Each attempt.',
  meaning: ({ time }) => `It is always ${time}.`,
});
const dial = flat('How long the client waits for a broker to accept a connection.');
const retry = flat('The pause before a failed request is tried again.');

const givesUp = ({ time }: Reading<ClientScope>): string => `A broker that hangs is given up on after ${time}.`;
const withoutPollLimit = (reading: Reading<'consumer'>): string =>
  `${sessionMeaning(reading)} This client has no poll timeout, so a handler that hangs keeps its partitions.`;
const commitsEvery = (what: string): Partial<Note<'consumer'>> => ({
  enforcedBy: 'The client, in the background.',
  resetBy: 'Each automatic commit.',
  onExpiry: `It commits ${what}.`,
});

const librdkafka: Sides = {
  consumer: {
    'socket.connection.setup.timeout.ms': {
      ...dial,
      summary: 'How long the client waits for a connection, with its TLS and SASL handshakes.',
    },
    'heartbeat.interval.ms': { enforcedBy: "librdkafka's own thread, which runs even while the application is busy." },
    'max.poll.interval.ms': {
      summary: 'How long the application may take between two calls that consume.',
      enforcedBy:
        "librdkafka's own thread, which checks twice a second. The coordinator uses this value as the time that members get to rejoin.",
      resetBy: 'Each call of `poll()` or `consume()`.',
      onExpiry:
        'The consumer leaves the group, which rebalances. The next call gives a MAX_POLL_EXCEEDED error, and the consumer joins again.',
      meaning: ({ time }) => `Whatever one call returns must be processed within ${time}.`,
    },
    'auto.commit.interval.ms': {
      ...commitsEvery('the stored offsets'),
      meaning: ({ ms, time, get, cite }) => {
        if (!get('enable.auto.commit')) return 'It has no effect, since `enable.auto.commit` is false.';
        if (ms === 0) return 'Nothing is committed by the clock.';
        return get('enable.auto.offset.store')
          ? `With ${cite('enable.auto.offset.store')}, a record that is still being processed is committed within ${time}. A crash then skips it.`
          : `After a crash, about the last ${time} of records are processed again.`;
      },
    },
    'fetch.max.wait.ms': {
      meaning: ({ time }) =>
        `An idle consumer fetches every ${time}. The wait ends sooner once there is \`fetch.min.bytes\` to send.`,
    },
    'request.timeout.ms': {
      meaning: (reading) =>
        `${givesUp(reading)} A fetch gets \`fetch.max.wait.ms\` on top, and JoinGroup a time of its own.`,
    },
  },
  producer: {
    'socket.connection.setup.timeout.ms': dial,
    'linger.ms': { enforcedBy: "librdkafka's thread for that broker." },
    'delivery.timeout.ms': {
      enforcedBy: 'librdkafka, which looks for expired records about once a second.',
      resetBy: 'Nothing: it runs from the call that produces the record, and retries do not reset it.',
      onExpiry: 'The delivery report says MSG_TIMED_OUT. The broker may have stored the record all the same.',
      unlimited: true,
      meaning: ({ ms, time }) =>
        ms === NEVER ? 'There is no limit.' : `A delivery report comes within about ${time}.`,
    },
    'request.timeout.ms': {
      summary: 'How long the leader waits for its followers before it answers a send with `acks=all`.',
      enforcedBy: "The partition's leader. The client's own limit is `socket.timeout.ms`.",
      onExpiry: 'The leader answers REQUEST_TIMED_OUT and keeps the records. The producer retries.',
      meaning: ({ time, get }) =>
        `The leader waits up to ${time}.${get('enable.idempotence') ? '' : ' Idempotence is off, so a retry stores the batch twice.'}`,
    },
  },
};

const kafkajs: Sides = {
  consumer: {
    'socket.connection.setup.timeout.ms': dial,
    'session.timeout.ms': {
      meaning: (reading) => {
        const { time, get, cite } = reading;
        const [interval, wait] = [get('heartbeat.interval.ms'), Math.max(1, get('fetch.max.wait.ms'))];
        const idle = {
          ms: Math.ceil(interval / wait) * wait,
          because: `${cite('heartbeat.interval.ms')} and ${cite('fetch.max.wait.ms')}`,
        };
        return `${sessionMeaning(reading, () => idle)} kafkajs sends heartbeats only between messages, so a handler that takes over ${time} without calling \`heartbeat()\` can cost the consumer its place.`;
      },
    },
    'heartbeat.interval.ms': {
      summary: 'The least time between two heartbeats.',
      enforcedBy:
        'kafkajs, after each message, batch and empty fetch. While a handler runs, only its own `heartbeat()` is sure to send one; if it awaits, an idle fetch from another broker may.',
      onExpiry:
        'The next of those moments sends a heartbeat. Nothing fails until `session.timeout.ms` passes without one.',
      meaning: ({ ms, get, cite }) =>
        `With ${cite('session.timeout.ms')}, one message may safely take ${timeText(Math.max(0, get('session.timeout.ms') - ms))}.`,
    },
    'rebalance.timeout.ms': {
      meaning: ({ time, cite }) =>
        `Members get ${time} to rejoin. It does not give a handler more time: ${cite('session.timeout.ms')} limits that.`,
    },
    'auto.commit.interval.ms': {
      summary: 'How often kafkajs commits in the middle of a batch. It commits at the end of each batch anyway.',
      enforcedBy: 'kafkajs, after each message.',
      resetBy: 'Each commit.',
      onExpiry: 'The offsets of the messages that have been handled are committed.',
    },
    'fetch.max.wait.ms': {
      meaning: ({ time }) => `An idle consumer fetches every ${time}, and sends a heartbeat no more often than that.`,
    },
    'request.timeout.ms': {
      meaning: (reading) => `${givesUp(reading)} JoinGroup gets at least \`rebalance.timeout.ms\` and 5 s.`,
    },
  },
  producer: {
    'socket.connection.setup.timeout.ms': dial,
    'request.timeout.ms': {
      enforcedBy: 'kafkajs. How long the leader waits for its followers is the `timeout` of each send.',
      onExpiry: 'The request fails, and is tried again while `retries` allows. The first attempt may have been stored.',
      meaning: (reading) =>
        `${givesUp(reading)}${reading.get('enable.idempotence') ? '' : ' Idempotence is off, so the retry may store the batch twice.'}`,
    },
  },
};

const sarama: Sides = {
  consumer: {
    'socket.connection.setup.timeout.ms': dial,
    'retry.backoff.ms': flat('The pause before a partition that could not be read is tried again.'),
    'session.timeout.ms': { meaning: withoutPollLimit },
    'heartbeat.interval.ms': {
      enforcedBy: 'A goroutine of the session, which runs even while `ConsumeClaim` is busy.',
    },
    'rebalance.timeout.ms': {
      meaning: ({ ms, time, get, cite }) =>
        get('request.timeout.ms') <= ms
          ? `Members get ${time} to rejoin, but this one gives up on its own JoinGroup after ${cite('request.timeout.ms')}.`
          : `Every \`ConsumeClaim\` must return within ${time} of the start of a rebalance.`,
    },
    'auto.commit.interval.ms': commitsEvery('the offsets that `MarkMessage` has marked'),
    'request.timeout.ms': {
      summary: 'How long sarama waits for any answer, JoinGroup included.',
      onExpiry: 'The request fails with an i/o timeout, and the connection is closed.',
      meaning: (reading) =>
        reading.ms <= reading.get('rebalance.timeout.ms')
          ? `This is not above ${reading.cite('rebalance.timeout.ms')}, so a join that waits over ${reading.time} for a slow member fails.`
          : givesUp(reading),
    },
  },
  producer: {
    'socket.connection.setup.timeout.ms': dial,
    'retry.backoff.ms': retry,
    'linger.ms': {
      enforcedBy: "The producer's goroutine for that broker.",
      meaning: ({ ms, time }) => (ms === 0 ? 'No timer flushes a batch.' : `A record waits up to ${time}.`),
    },
    'request.timeout.ms': {
      enforcedBy: 'sarama. How long the leader waits for its followers is `Producer.Timeout`.',
      onExpiry:
        'The connection is closed, and the batch is sent again while `retries` allows. The first attempt may have been stored.',
      meaning: givesUp,
    },
  },
};

const franzGo: Sides = {
  consumer: {
    'socket.connection.setup.timeout.ms': dial,
    'session.timeout.ms': { meaning: withoutPollLimit },
    'heartbeat.interval.ms': {
      enforcedBy: 'A goroutine of the client, which runs even while the application is busy.',
    },
    'auto.commit.interval.ms': commitsEvery('what the polls before the latest one returned'),
    'fetch.max.wait.ms': { meaning: ({ time }) => `An idle consumer fetches every ${time}.` },
    'request.timeout.ms': {
      summary: 'How long franz-go waits for an answer, on top of the time that the request itself allows.',
      meaning: ({ ms, time, get, cite }) =>
        `A heartbeat or commit gets ${time}. With ${cite('rebalance.timeout.ms')}, JoinGroup gets ${timeText(ms + get('rebalance.timeout.ms'))}.`,
    },
  },
  producer: {
    'socket.connection.setup.timeout.ms': dial,
    'linger.ms': { enforcedBy: 'The client, for each partition.' },
    'delivery.timeout.ms': {
      enforcedBy:
        'The client, before it sends a batch and when the answer comes. An idempotent one fails a batch only when that is safe.',
      onExpiry: "The partition's buffered records fail with ErrRecordTimeout.",
      unlimited: true,
      meaning: ({ ms, time }) =>
        ms === NEVER ? 'There is no limit.' : `A record that cannot be sent fails after about ${time}.`,
    },
    'request.timeout.ms': {
      summary: 'How long the leader waits for its followers before it answers a send.',
      enforcedBy: "The partition's leader. The client waits `RequestTimeoutOverhead` longer.",
      onExpiry: 'The leader answers REQUEST_TIMED_OUT and keeps the records. The producer retries.',
      meaning: ({ time }) => `The leader waits up to ${time}.`,
    },
  },
};

const kafkaPython: Sides = {
  consumer: { 'retry.backoff.ms': retry, 'request.timeout.ms': { meaning: givesUp } },
  producer: {
    'retry.backoff.ms': retry,
    'delivery.timeout.ms': {
      onExpiry: 'The send fails with KafkaTimeoutError. The broker may have stored the record all the same.',
    },
    'max.block.ms': {
      summary: 'How long `send()` may block, waiting for metadata.',
      resetBy: 'Each call.',
      onExpiry: 'It raises KafkaTimeoutError, and the record is not sent.',
      meaning: ({ time }) => `When a topic is unknown, each send holds the application for up to ${time}.`,
    },
  },
};

const aiokafka: Sides = {
  consumer: {
    'retry.backoff.ms': retry,
    'request.timeout.ms': { meaning: givesUp },
    'heartbeat.interval.ms': {
      enforcedBy: 'A task on the event loop. Code that blocks the loop stops the heartbeats.',
    },
    'max.poll.interval.ms': {
      summary: 'How long the application may take between two calls of `getone()` or `getmany()`.',
      enforcedBy: "The consumer's heartbeat task.",
      resetBy: 'Each of those calls.',
      meaning: ({ time }) => `Whatever one call returns must be processed within ${time}.`,
    },
    'rebalance.timeout.ms': { fallback: '`session.timeout.ms`' },
    'auto.commit.interval.ms': {
      ...commitsEvery('the offsets after the records that it has returned, processed or not'),
      meaning: ({ time }) =>
        `With \`enable.auto.commit\`, a record that is still being processed is committed within ${time}.`,
    },
  },
  producer: {
    'retry.backoff.ms': retry,
    'linger.ms': { enforcedBy: "The producer's sender task." },
    'request.timeout.ms': {
      onExpiry: 'The send fails, unless the producer is idempotent and keeps trying. The batch may have been stored.',
      meaning: givesUp,
    },
  },
};

const kafkaGo: Sides = {
  consumer: {
    'session.timeout.ms': { meaning: withoutPollLimit },
    'heartbeat.interval.ms': {
      enforcedBy: 'A goroutine of the reader, which runs even while the application is busy.',
    },
    'fetch.max.wait.ms': { meaning: ({ time }) => `An idle reader fetches about every ${time}.` },
    'auto.commit.interval.ms': {
      ...commitsEvery('what `ReadMessage` has returned or `CommitMessages` was given'),
      meaning: ({ ms, time }) =>
        ms === 0
          ? 'Each commit is sent at once, and waited for.'
          : `After a crash, about the last ${time} of records come again.`,
    },
  },
  producer: {
    'linger.ms': {
      enforcedBy: 'The writer, for each partition.',
      meaning: ({ time }) =>
        `A call of \`WriteMessages\` that does not fill a batch takes ${time}, unless the writer is asynchronous.`,
    },
    'request.timeout.ms': {
      enforcedBy: 'The writer.',
      onExpiry: 'The batch is sent again, up to `MaxAttempts` times. The first attempt may have been stored.',
      meaning: givesUp,
    },
  },
};

export const LIBRARY_NOTES: Record<Library, Sides> = {
  java: {},
  librdkafka,
  kafkajs,
  sarama,
  'franz-go': franzGo,
  'kafka-python': kafkaPython,
  aiokafka,
  'kafka-go': kafkaGo,
};
