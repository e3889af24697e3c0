import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { explain as explainEntry } from '../../../src/config/rules';
import { checkSettings, type ClientName, CLIENTS, knownSettings, resolveSettings, SCOPES } from '../../../src/settings';
import { isClientScope } from '../../../src/settings/catalogue';
import { optionOf } from '../../../src/settings/clients';
import { MODES } from '../../../src/settings/definitions';
import { explain, type Explanation } from '../../../src/settings/explanation';
import { LABS } from '../../../src/settings/notes/companions';
import { timeUnitOf } from '../../../src/settings/units';
import { blocksIn, SOURCES } from './files';

const { java, kafkajs, sarama, librdkafka } = SOURCES;

function explained([file, text]: [string, string], name: string): Explanation {
  const block = blocksIn(file, text).find(({ entries }) => entries.some((entry) => entry.name === name))!;
  return explainEntry(
    block,
    block.entries.find((entry) => entry.name === name)!,
  )[0]!;
}

describe('the explanation of a setting', () => {
  it('exists for every time and every modelled setting of every client and version, and names only real settings', () => {
    const all = SCOPES.flatMap((scope) =>
      (isClientScope(scope) ? (Object.keys(CLIENTS) as ClientName[]) : (['java'] as const)).flatMap((client) =>
        MODES.flatMap((mode) =>
          knownSettings(scope, { client, mode }).map((setting) => ({ ...setting, target: { client, mode } })),
        ),
      ),
    );
    const names = new Set([
      ...all.map(({ name }) => name),
      'consumer.session.timeout.ms',
      'consumer.heartbeat.interval.ms',
      'topic.metadata.refresh.interval.ms',
    ]);
    for (const { scope, name, modelled, target } of all) {
      const isTime =
        timeUnitOf(name) !== undefined ||
        (isClientScope(scope) && optionOf(target.client, scope, name)?.unit === 'go-duration');
      if (!isTime && !modelled) continue;
      const explanation = explain(scope, name, { targets: [target], given: {} });
      const text = JSON.stringify(explanation);
      assert.ok(explanation?.summary, `${target.client} ${scope} ${name}`);
      if (isTime && modelled) assert.ok(explanation.enforcedBy && explanation.onExpiry, name);
      assert.doesNotMatch(text, /NaN|undefined|null/);
      for (const [, cited] of text.matchAll(/`([a-z]+(?:\.[a-z]+)+)[`=]/g)) assert.ok(names.has(cited!), cited);
    }
  });

  it('links only to labs that exist', () => {
    for (const [lab] of LABS) assert.ok(existsSync(join(__dirname, `../../../labs/${lab}.lab.md`)), lab);
  });

  it('says when a crash is noticed, and draws the timers beside it', () => {
    const { meaning, picture } = explained(java('consumer', 'session.timeout.ms=45000'), 'session.timeout.ms');
    assert.match(meaning!, /a crash is noticed after 42–45 s/);
    assert.deepEqual(
      picture!.map(({ ms, own }) => [ms, own]),
      [
        [3000, false],
        [45_000, true],
        [300_000, false],
      ],
    );
  });

  it('is of the client that the file uses, in its names', () => {
    const session = explained(kafkajs('sessionTimeout: 20000'), 'session.timeout.ms');
    assert.match(session.meaning!, /`heartbeatInterval` \(3 s by default\).*15–20 s.*only between messages/);
    assert.match(session.default, /30 s/);
    assert.match(
      explained(sarama('c.Consumer.Group.Rebalance.Timeout = time.Minute'), 'rebalance.timeout.ms').meaning!,
      /gives up .* `Net.ReadTimeout`/,
    );
    assert.match(
      explained(librdkafka("'auto.commit.interval.ms': 1000"), 'auto.commit.interval.ms').meaning!,
      /skips it/,
    );
  });

  it('gives the default of each client where the file names none', () => {
    const text = explained(['.env', 'KAFKA_SESSION_TIMEOUT_MS=20000'], 'session.timeout.ms').default;
    assert.match(text, /\(30 s\) in kafkajs; `10000` \(10 s\) in sarama\. The file does not say which client/);
  });

  it('draws no conclusion from a neighbour that is a placeholder', () => {
    const { meaning, picture } = explained(
      java('consumer', 'session.timeout.ms=20000 heartbeat.interval.ms=${X}'),
      'session.timeout.ms',
    );
    assert.match(meaning!, /^A crash is noticed within 20 s/);
    assert.ok(picture!.every(({ label }) => label !== 'heartbeat.interval.ms'));
  });

  it('says where versions differ', () => {
    assert.equal(explained(java('producer', 'linger.ms=1'), 'linger.ms').default, '`0` in Kafka 3.9; `5` in Kafka 4.4');
    const inFlight = 'max.in.flight.requests.per.connection';
    assert.match(
      explained(java('producer', `${inFlight}=6`), inFlight).meaning!,
      /3\.9: Idempotence is off.*4\.4: It does not start/,
    );
    assert.match(
      explained(java('server', 'zookeeper.session.timeout.ms=6000'), 'zookeeper.session.timeout.ms').differs!,
      /Kafka 4 no longer/,
    );
  });
});

describe('settings by client and version', () => {
  it('resolve to the defaults of each', () => {
    assert.deepEqual(
      MODES.map((mode) => resolveSettings('producer', {}, { mode })['linger.ms']),
      [0, 5],
    );
    const clients = ['java', 'kafkajs', 'sarama'] as const;
    const rebalance = clients.map((client) => resolveSettings('consumer', {}, { client })['rebalance.timeout.ms']);
    assert.deepEqual(rebalance, [300_000, 60_000, 60_000]);
  });

  it('say who has a setting that this one lacks', () => {
    const message = (...args: Parameters<typeof checkSettings>): string => checkSettings(...args)[0]!.message;
    assert.match(
      message('consumer', { 'max.poll.interval.ms': 1 }, { client: 'kafkajs' }),
      /kafkajs consumer has no max.poll.*rebalance.timeout.ms/,
    );
    assert.match(message('consumer', { sessionTimeout: 1 }, { client: 'kafkajs' }), /write session.timeout.ms/);
    assert.match(message('broker', { 'zookeeper.session.timeout.ms': 1 }, { mode: 'kraft' }), /removed in Kafka 4/);
    assert.match(message('broker', { 'group.consumer.assignment.interval.ms': 1 }), /new in Kafka 4/);
  });
});
