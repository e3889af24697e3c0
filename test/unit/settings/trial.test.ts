import assert from 'node:assert/strict';
import { planTrial, type Trial } from '../../../src/config/rules/trial';
import { refusalOf, reportOf, trialText } from '../../../src/extension/language/try-text';
import type { ClusterState } from '../../../src/model/state';
import { readScenario } from '../../../src/scenario/read';
import { Run } from '../../../src/scenario/run';
import { knownSettings } from '../../../src/settings';
import { blocksIn, SOURCES } from './files';

const { java, kafkajs, sarama } = SOURCES;

const trialOf = ([name, text]: [string, string]): Trial =>
  blocksIn(name, text)
    .flatMap((block) => planTrial(block) ?? [])
    .at(-1)!;

/** Plays the trial from the text that the user is shown. */
function play(file: [string, string]): ClusterState {
  const { header, steps, problems } = readScenario(trialText(trialOf(file)));
  assert.deepEqual(problems, []);
  const run = new Run(header);
  const ends: unknown[] = [];
  run.play(steps, (failure) => ends.push(failure));
  run.advance(Infinity, () => ends.length > 0);
  assert.deepEqual(ends, [undefined]);
  return run.cluster.state();
}

const removals = ({ groups }: ClusterState): string[] =>
  groups
    .trial!.rebalances.filter(({ cause }) => cause.endsWith('timeout'))
    .map(({ cause, member }) => `${member} ${cause}`);

describe('Try this config', () => {
  it("shows both of a Java consumer's timeouts", () => {
    const state = play(java('consumer', 'session.timeout.ms=10000 max.poll.interval.ms=20000'));
    assert.deepEqual(removals(state), ['c2 session-timeout', 'c3 poll-timeout']);
  });

  it("uses the client's profile", () => {
    assert.deepEqual(removals(play(kafkajs('sessionTimeout: 12000'))), ['c2 session-timeout', 'c3 session-timeout']);
    assert.deepEqual(removals(play(sarama('c.Consumer.Group.Session.Timeout = 8 * time.Second'))), [
      'c2 session-timeout',
    ]);
  });

  it('runs the new protocol on Kafka 4', () => {
    const state = play(java('consumer', 'group.protocol=consumer max.poll.interval.ms=20000'));
    assert.deepEqual([state.mode, state.groups.trial!.protocol], ['kraft', 'consumer']);
  });

  it('shows what a producer loses and repeats', () => {
    const [unsafe, safe] = ['acks=1', 'acks=all'].map(
      (acks) => play(java('producer', `${acks} request.timeout.ms=5000`)).ledger,
    );
    assert.ok(unsafe!.lost > 0 && unsafe!.duplicated > 0);
    assert.deepEqual([safe!.lost, safe!.duplicated], [0, 0]);
  });

  it("gives a broker's settings to the cluster, and fails its leader", () => {
    const state = play(java('server', 'replica.lag.time.max.ms=5000 zookeeper.session.timeout.ms=6000'));
    assert.equal(String(state.config['replica.lag.time.max.ms']), '5000');
    assert.equal(state.topics.orders!.partitions[0]!.leader, 3);
  });

  it('keeps the defaults of a client that another stands in for', () => {
    const trial = trialOf([
      'a.py',
      "from aiokafka import AIOKafkaConsumer\nAIOKafkaConsumer('t', heartbeat_interval_ms=1000)",
    ]);
    assert.match(trialText(trial), /kafka-python stands in for aiokafka[^]*session.timeout.ms: 10000/);
  });

  it('says what happened, what it left out, and why it would not start', () => {
    const file = java(
      'consumer',
      'session.timeout.ms=9000 max.poll.interval.ms=20000 max.poll.records=${N} connections.max.idle.ms=1000',
    );
    const report = reportOf(trialOf(file), play(file));
    assert.match(
      report,
      /c2 was out of the group after [6-9](\.\d)? s, and c3 was out of the group after (19\.\d|20(\.\d)?) s/,
    );
    assert.match(
      report,
      /Carried over: session.timeout.ms, max.poll.interval.ms\. .*usable value: max.poll.records\. .*not model them: connections.max.idle.ms\./,
    );
    assert.match(
      refusalOf(trialOf(java('producer', 'enable.idempotence=true acks=1')))!,
      /would not start: acks must be all/,
    );
  });

  it('takes no credential, address or other free text out of the file', () => {
    const files = (['consumer', 'producer', 'server'] as const).map((role): [string, string] => {
      const scope = role === 'server' ? 'broker' : role;
      const texts = knownSettings(scope).filter(({ type }) => ['string', 'list', 'class', 'password'].includes(type));
      return java(role, `request.timeout.ms=9000 SECRET.name=1 ${texts.map(({ name }) => `${name}=SECRET`).join(' ')}`);
    });
    for (const file of files) {
      const trial = trialOf(file);
      assert.ok(trial.carried.includes('request.timeout.ms'));
      assert.doesNotMatch(JSON.stringify(trial) + trialText(trial), /SECRET|a:1/);
    }
  });
});
