import { topicSettings } from '../resolve';
import type { Case, Conflict, Rule } from './conflict';

const WAIT = 'replica.fetch.wait.max.ms';

const fetchWait: Rule<'broker'> = ({ settings, cite }) =>
  (['replica.socket.timeout.ms', 'replica.lag.time.max.ms'] as const)
    .filter((name) => settings[name] < settings[WAIT])
    .map((name) => ({
      rule: 'timeouts-out-of-order',
      outcome: 'refused',
      names: [name, WAIT],
      message: `${cite(name)} must be at least ${cite(WAIT)}.`,
      remedies: [{ name, value: settings[WAIT] }],
    }));

const retention: Rule<'broker'> = ({ given }) => {
  const names = ['log.retention.ms', 'log.retention.minutes', 'log.retention.hours'];
  return (
    topicSettings(given)['retention.ms'] === 0 && {
      rule: 'zero-retention',
      outcome: 'refused',
      names,
      message: 'The log retention time must be at least 1, or -1 to keep records for ever.',
      remedies: [{ name: names.find((name) => name in given) ?? '', value: -1 }],
    }
  );
};

const roll: Rule<'broker'> = ({ settings, say }) =>
  (settings['log.roll.ms'] ?? 1) < 1 && {
    rule: 'invalid-value',
    outcome: 'refused',
    names: ['log.roll.ms'],
    message: `${say('log.roll.ms')} must be at least 1.`,
  };

/** Kafka 4 counts min ISR as at most the number of replicas. */
function minIsr(
  { number, cite, mode }: Case<'broker' | 'topic'>,
  name: string,
  factor: string,
  whose: string,
): Conflict | false {
  const effect =
    mode === 'kraft'
      ? 'Kafka 4 then makes do with the replicas that there are, so the promise is not kept'
      : `${whose} fail with NOT_ENOUGH_REPLICAS`;
  return (
    number(factor) > 0 &&
    number(name) > number(factor) && {
      rule: 'min-isr-above-replicas',
      outcome: mode === 'kraft' ? 'mistake' : 'rejected',
      names: [name, factor],
      message: `${cite(name)} is above ${cite(factor)}: ${effect}.`,
      remedies: [
        { name, value: Math.max(1, number(factor) - 1) },
        { name: factor, value: number(name) + 1 },
      ],
    }
  );
}

const brokerMinIsr: Rule<'broker'> = (each) =>
  [
    // Left at its default, the factor says nothing of topics that are created with one of their own.
    'default.replication.factor' in each.given &&
      minIsr(
        each,
        'min.insync.replicas',
        'default.replication.factor',
        'acks=all writes to a topic with that many replicas',
      ),
    minIsr(each, 'min.insync.replicas', 'offsets.topic.replication.factor', 'writes of groups and their offsets'),
    minIsr(
      each,
      'transaction.state.log.min.isr',
      'transaction.state.log.replication.factor',
      'writes to the transaction log',
    ),
  ].filter((conflict) => conflict !== false);

export const BROKER_RULES = [fetchWait, retention, roll, brokerMinIsr];

/** `replication.factor` is no setting of a topic, but files that describe topics give it beside them. */
export const TOPIC_RULES: Rule<'topic'>[] = [
  (each) => minIsr(each, 'min.insync.replicas', 'replication.factor', 'acks=all writes'),
];
