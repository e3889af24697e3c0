// `kafka-lab inspect` against a real cluster.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ObservedState } from '../../src/model/observed';
import { checkScenario } from '../../test/support/scenario';
import { eventually } from '../../test/support/workbench';
import { freePort } from '../conformance/ports';
import { assertGroupsAgree, assertOffsetsAgree, assertPartitionsAgree } from './agreement';
import { PASSWORD, type SecureKafka } from './secure-kafka';
import { propertiesFile, saslOverTls, type Settings, store, storeFile, TLS } from './stores';
import { inspect, TOOLS } from './tools';

export const PATIENCE_MS = 240_000;

export const passed = (what: string): void => console.log(`  ok  ${what}`);

async function read(bootstrap: string, settings: Settings = {}, ...args: string[]): Promise<ObservedState> {
  const { stdout, stderr, code } = await inspect(
    '--bootstrap',
    bootstrap,
    '--command-config',
    propertiesFile(settings),
    '--json',
    ...args,
  );
  assert.equal(code, undefined, stderr);
  return (JSON.parse(stdout) as { state: ObservedState }).state;
}

/** Leaves a Stable classic group, an Empty one that lags and, on Kafka 4, one with the consumer protocol. */
export async function populate(cluster: SecureKafka): Promise<void> {
  const { bootstrap, mode } = cluster.kafka;
  const create = [
    '--create',
    '--topic',
    'orders',
    '--partitions',
    '6',
    '--replication-factor',
    '3',
    '--config',
    'min.insync.replicas=2',
  ];
  await cluster.tool(TOOLS.topics, ...create);
  assert.deepEqual(Object.keys((await read(bootstrap)).topics), ['orders']);
  assert.deepEqual(Object.keys((await read(bootstrap)).topics), ['orders']);
  passed('reading a cluster without groups does not create __consumer_offsets');

  await cluster.tool(TOOLS.producer, '--topic', 'orders', '--max-messages', '600', '--repeating-keys', '50');
  for (const name of ['c1', 'c2']) cluster.startConsumer(name, 'billing', 'session.timeout.ms=10000');
  if (mode === 'kraft') cluster.startConsumer('c3', 'shipping', 'group.protocol=consumer');
  await eventually(async () => {
    const { billing, shipping } = (await read(bootstrap)).groups;
    assert.equal(Object.keys(billing?.members ?? {}).length, 2);
    for (const group of mode === 'kraft' ? [billing, shipping] : [billing]) {
      assert.equal(group?.state, 'Stable');
      assert.deepEqual(Object.values(group.lag?.orders ?? {}), [0, 0, 0, 0, 0, 0]);
    }
  }, PATIENCE_MS);
  await cluster.tool(
    TOOLS.groups,
    '--group',
    'audit',
    '--topic',
    'orders',
    '--reset-offsets',
    '--to-offset',
    '7',
    '--execute',
  );
}

export async function checkAgreement(cluster: SecureKafka): Promise<void> {
  const describeGroups = (...args: string[]): Promise<string> =>
    cluster.tool(TOOLS.groups, '--describe', '--all-groups', ...args);
  const [topics, offsets, states] = [
    await cluster.tool(TOOLS.topics, '--describe'),
    await describeGroups(),
    await describeGroups('--state'),
  ];
  const state = await read(cluster.kafka.bootstrap);
  const counts = [
    assertPartitionsAgree(state, topics),
    assertOffsetsAgree(state, offsets),
    assertGroupsAgree(state, states),
  ];
  passed(
    `${counts[0]} partitions, ${counts[1]} offsets and ${counts[2]} groups agree with kafka-topics and kafka-consumer-groups`,
  );
}

export async function checkListeners({ kafka, tlsAddress, saslAddress }: SecureKafka): Promise<void> {
  const plain = await read(kafka.bootstrap);
  assert.deepEqual(plain.problems, []);
  assert.deepEqual(plain.topics.orders?.config, { 'min.insync.replicas': '2' });
  assert.ok(
    plain.topics.orders.partitions.every(
      (each) => each.logStartOffset === 0 && each.logEndOffset === each.highWatermark,
    ),
  );
  assert.equal(plain.controller, kafka.controllerIds[0] ?? 1);
  const ways: [string, string, Settings][] = [
    ['TLS with a PKCS12 client certificate', tlsAddress, { ...TLS, ...store('keystore', 'client.p12') }],
    [
      'TLS with JKS stores',
      tlsAddress,
      { ...TLS, ...store('truststore', 'trust.jks'), ...store('keystore', 'client.jks') },
    ],
    ...['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'].map((mechanism): [string, string, Settings] => [
      `${mechanism} over TLS`,
      saslAddress,
      saslOverTls(mechanism, 'admin', PASSWORD),
    ]),
  ];
  for (const [way, address, settings] of ways) {
    const { topics, groups, problems } = await read(address, settings);
    assert.deepEqual([topics.orders, groups, problems], [plain.topics.orders, plain.groups, []]);
    passed(`${way} reads the same`);
  }
}

export async function checkFailures({ kafka, tlsAddress, saslAddress }: SecureKafka): Promise<void> {
  const failures: [string, Settings, RegExp][] = [
    [`127.0.0.1:${await freePort()}`, {}, /nothing listens there/],
    [tlsAddress, {}, /speaks TLS/],
    [`127.0.0.1:${kafka.portOf(1)}`, TLS, /TLS handshake failed/],
    [saslAddress, TLS, /wants a SASL login/],
    [tlsAddress, TLS, /client certificate/],
    [tlsAddress, { ...saslOverTls('PLAIN', 'admin', PASSWORD), ...store('keystore', 'client.p12') }, /has no SASL/],
    [tlsAddress, { ...TLS, 'ssl.truststore.location': storeFile('other-ca.pem') }, /certificate of .* is not trusted/],
    [saslAddress, saslOverTls('PLAIN', 'admin', 'wrong'), /refused the PLAIN login/],
    [saslAddress, saslOverTls('SCRAM-SHA-512', 'admin', 'wrong'), /refused the SCRAM-SHA-512 login/],
  ];
  for (const [address, settings, message] of failures) {
    const { stderr, code } = await inspect('--bootstrap', address, '--command-config', propertiesFile(settings));
    assert.match(stderr, message);
    assert.equal(code, 2);
    passed(stderr.trim());
  }
  const { brokers, topics, config, problems } = await read(saslAddress, saslOverTls('PLAIN', 'guest', PASSWORD));
  assert.deepEqual([Object.keys(brokers), topics, config], [['1', '2', '3'], {}, null]);
  assert.deepEqual(new Set(problems.map(({ kind }) => kind)), new Set(['permission']));
  for (const { message } of problems) passed(message);
}

export async function checkZnodes({ kafka }: SecureKafka): Promise<void> {
  const { znodes, znodeStats, problems } = await read(
    kafka.bootstrap,
    {},
    '--zookeeper',
    `127.0.0.1:${kafka.zookeeperPort}`,
  );
  assert.deepEqual(problems, []);
  assert.equal((znodes?.['/controller'] as { brokerid: number }).brokerid, 1);
  assert.equal(znodeStats?.['/controller']?.ephemeralOwner, 'broker-1');
  assert.equal(znodes?.['/config/users/admin'], null);
  passed(`${Object.keys(znodes).length} znodes, without the data of the SCRAM user`);
}

export async function checkCopy({ kafka, saslAddress }: SecureKafka): Promise<void> {
  const file = join(kafka.folder, 'copy.kafka-lab.yaml');
  const real = await read(saslAddress, saslOverTls('SCRAM-SHA-256', 'admin', PASSWORD), '--scenario', file);
  const text = readFileSync(file, 'utf8');
  assert.doesNotMatch(text, /test-only|127\.0\.0\.1/);
  const lab = checkScenario(text).state();
  const shape = ({ topics, groups }: Pick<ObservedState | typeof lab, 'topics' | 'groups'>): unknown => [
    topics.orders?.partitions.map(({ replicas }) => [...replicas]),
    ['billing', 'shipping'].map((name) => {
      const { state, protocol, coordinator, members = {} } = groups[name] ?? {};
      return [state, protocol, coordinator, Object.keys(members).sort()];
    }),
  ];
  assert.deepEqual(shape(lab), shape(real));
  passed('the copy runs, with the same placement, coordinators and members');
}
