import assert from 'node:assert/strict';
import type { Config } from '../../../src/model/steps';
import { checkSettings, findSetting, resolveSettings, type Scope, topicSettings } from '../../../src/settings';

const kinds = (scope: Scope, given: Config): string[] =>
  checkSettings(scope, given).map(({ name, kind }) => `${kind} ${name}`);

describe('resolving settings', () => {
  it('reads values as Kafka reads a properties file', () => {
    const settings = resolveSettings('consumer', { 'session.timeout.ms': ' +010000 ', 'enable.auto.commit': 'FALSE' });
    assert.equal(settings['session.timeout.ms'], 10_000);
    assert.equal(settings['enable.auto.commit'], false);
  });

  it('takes an assignor by its Java class or by its own name', () => {
    const given = { 'partition.assignment.strategy': 'org.apache.kafka.clients.consumer.RoundRobinAssignor , sticky' };
    assert.deepEqual(resolveSettings('consumer', given)['partition.assignment.strategy'], ['roundrobin', 'sticky']);
  });

  for (const obstacle of [{ acks: 1 }, { retries: 0 }, { 'max.in.flight.requests.per.connection': 6 }] as Config[]) {
    it(`switches idempotence off for ${JSON.stringify(obstacle)}, and refuses that if it was asked for`, () => {
      assert.equal(resolveSettings('producer', obstacle)['enable.idempotence'], false);
      assert.deepEqual(kinds('producer', obstacle), []);
      assert.deepEqual(kinds('producer', { ...obstacle, 'enable.idempotence': true }), [
        `conflict ${Object.keys(obstacle)[0]}`,
      ]);
    });
  }

  it('raises the default delivery timeout to fit linger and request timeout, but refuses a given one', () => {
    const slow = { 'linger.ms': 100_000 };
    assert.equal(resolveSettings('producer', slow)['delivery.timeout.ms'], 130_000);
    assert.deepEqual(kinds('producer', { ...slow, 'delivery.timeout.ms': 130_000 }), []);
    assert.deepEqual(kinds('producer', { ...slow, 'delivery.timeout.ms': 129_999 }), ['conflict delivery.timeout.ms']);
  });

  it('keeps the reconnect back-off from growing when only its start is given', () => {
    assert.equal(resolveSettings('consumer', { 'reconnect.backoff.ms': 20 })['reconnect.backoff.max.ms'], 20);
  });

  it("gives a topic its own value, else the broker's in the finest unit given", () => {
    const retention = (broker: Config, topic: Config = {}): number => topicSettings(broker, topic)['retention.ms'];
    assert.equal(retention({ 'log.retention.hours': 2 }), 7_200_000);
    assert.equal(retention({ 'log.retention.hours': 2, 'log.retention.minutes': '3' }), 180_000);
    assert.equal(retention({ 'log.retention.hours': -1 }), -1);
    assert.equal(retention({ 'log.retention.ms': 5 }, { 'retention.ms': 9 }), 9);
  });

  it('prints a default of Long.MAX_VALUE exactly', () => {
    assert.equal(findSetting('topic', 'flush.messages')?.default, '9223372036854775807');
  });
});

describe('checking settings', () => {
  it('tells unknown, not modelled, invalid and conflicting apart', () => {
    const given = {
      'sesion.timeout.ms': 1,
      'check.crcs': false,
      'max.poll.records': 0,
      'heartbeat.interval.ms': 45_000,
    };
    assert.deepEqual(kinds('consumer', given), [
      'unknown sesion.timeout.ms',
      'not-modelled check.crcs',
      'invalid max.poll.records',
      'conflict heartbeat.interval.ms',
    ]);
    assert.match(checkSettings('consumer', given)[0]!.message, /Did you mean "session\.timeout\.ms"\?/);
  });

  it("points from a broker setting to the topic's name for it", () => {
    assert.match(checkSettings('topic', { 'log.retention.hours': 1 })[0]!.message, /broker setting.*"retention\.ms"/);
  });

  it("leaves a session timeout outside the broker's bounds for the broker to refuse", () => {
    assert.deepEqual(kinds('consumer', { 'session.timeout.ms': 4000 }), []);
  });

  it('reports no conflict with a value that is itself invalid', () => {
    assert.deepEqual(kinds('consumer', { 'session.timeout.ms': '90s', 'heartbeat.interval.ms': 50_000 }), [
      'invalid session.timeout.ms',
    ]);
  });

  it('refuses what a broker refuses to start with', () => {
    assert.deepEqual(kinds('broker', { 'replica.lag.time.max.ms': 499 }), ['conflict replica.lag.time.max.ms']);
    assert.deepEqual(kinds('broker', { 'log.retention.hours': 0 }), ['conflict log.retention.hours']);
    assert.deepEqual(kinds('broker', { 'log.roll.hours': 0 }), ['invalid log.roll.hours']);
  });

  it('takes a long up to its last value, and an int no further than 32 bits', () => {
    assert.deepEqual(kinds('topic', { 'retention.ms': '9223372036854775807' }), []);
    assert.deepEqual(kinds('topic', { 'retention.ms': '9223372036854775808' }), ['invalid retention.ms']);
    assert.deepEqual(kinds('topic', { 'segment.bytes': 2 ** 31 }), ['invalid segment.bytes']);
  });

  for (const [name, value, answer] of [
    ['retention.ms', 'soon', 'Not a number of type LONG'],
    ['min.insync.replicas', '0', 'Value must be at least 1'],
    ['min.cleanable.dirty.ratio', '1.5', 'Value must be no more than 1'],
    ['cleanup.policy', 'shred', 'String must be one of: compact, delete'],
    ['preallocate', 'yes', 'Expected value to be either true or false'],
  ] as const) {
    it(`has a broker's answer to ${name}=${value}`, () => {
      assert.equal(
        checkSettings('topic', { [name]: value })[0]?.kafkaMessage,
        `Invalid value ${value} for configuration ${name}: ${answer}`,
      );
    });
  }
});
