// Reading and changing settings.
import { Api, type DescribeConfigsRequest } from '../../../../src/protocol';
import { claim, inKraft, type Case } from '../case';
import { onPurpose } from '../deliberate';
import type { Driver, Sparse } from '../driver';
import { batchOf, produce, produceRequest } from '../requests/records';
import { configList, createTopic, type TopicConfig } from '../requests/topics';

export const TOPIC = 2;
const BROKER = 4;
const [SET, DELETE, APPEND, SUBTRACT] = [0, 1, 2, 3];

type Resource = Sparse<DescribeConfigsRequest['resources'][number]>;
type Change = [name: string, configOperation: number, value: string | null];

async function describe(t: Driver, configurationKeys: string[] | null, resource: Resource = {}): Promise<void> {
  const resources = [{ resourceType: TOPIC, resourceName: t.name, configurationKeys, ...resource }];
  await t.on(1).ask(Api.DescribeConfigs, { resources, includeSynonyms: true });
}

async function replace(t: Driver, config: TopicConfig, validateOnly = false): Promise<void> {
  const resources = [{ resourceType: TOPIC, resourceName: t.name, configs: configList(config) }];
  await t.on(2).ask(Api.AlterConfigs, { resources, validateOnly });
}

async function change(t: Driver, changes: Change[], resource: Resource = {}): Promise<void> {
  const configs = changes.map(([name, configOperation, value]) => ({ name, configOperation, value }));
  const resources = [{ resourceType: TOPIC, resourceName: t.name, configs, ...resource }];
  await t.on(2).ask(Api.IncrementalAlterConfigs, { resources });
}

/** Brokers hear of a change through ZooKeeper or the metadata log, a moment after it is answered. */
const SPREAD_MS = 1500;

export const configs: Case[] = [
  claim('a topic has every setting, each with its source and its synonyms', async (t) => {
    await createTopic(t, [[1]], { 'retention.ms': 5000, 'cleanup.policy': 'compact, delete' });
    await describe(t, null);
  }),
  claim('DescribeConfigs leaves out a name that it does not know', async (t) => {
    await createTopic(t);
    await describe(t, ['no.such.setting', 'segment.ms']);
  }),
  claim('DescribeConfigs gets UNKNOWN_TOPIC_OR_PARTITION, INVALID_TOPIC_EXCEPTION and INVALID_REQUEST', async (t) => {
    await describe(t, null);
    await describe(t, null, { resourceName: 'a b' });
    await describe(t, null, { resourceType: BROKER, resourceName: '2' });
    await describe(t, null, { resourceType: BROKER, resourceName: 'two' });
  }),
  claim('a broker describes its own settings, and says which can change while it runs', async (t) => {
    const names = [
      'broker.id',
      'group.min.session.timeout.ms',
      'min.insync.replicas',
      'log.retention.ms',
      'log.retention.hours',
      'num.partitions',
      'ssl.key.password',
    ];
    await describe(t, names, { resourceType: BROKER, resourceName: '1' });
    await describe(t, null, { resourceType: BROKER, resourceName: '' });
  }),
  claim(
    'a topic inherits what its broker sets, under the name that the broker has for it',
    async (t) => {
      await createTopic(t, [[1]], { 'max.message.bytes': 3000 });
      await describe(t, ['retention.ms', 'max.message.bytes', 'segment.bytes']);
    },
    { brokers: 1, config: { 'log.retention.hours': 2, 'message.max.bytes': 2000, 'log.segment.bytes': 5_000_000 } },
  ),
  claim('AlterConfigs replaces all settings of a topic', async (t) => {
    await createTopic(t, [[1]], { 'retention.ms': 5000 });
    await replace(t, { 'segment.ms': 7000 });
    await replace(t, { 'segment.ms': 8000 }, true);
    await t.wait(SPREAD_MS);
    await describe(t, ['retention.ms', 'segment.ms']);
  }),
  claim('AlterConfigs gets UNKNOWN_TOPIC_OR_PARTITION and INVALID_CONFIG', async (t) => {
    await replace(t, { 'segment.ms': 7000 });
    await createTopic(t);
    await replace(t, { 'no.such.setting': 1 });
    for (const value of [0, null]) await replace(t, { 'segment.ms': value });
  }),
  claim('IncrementalAlterConfigs sets, deletes, appends and subtracts', async (t) => {
    await createTopic(t, [[1]], { 'retention.ms': 5000, 'retention.bytes': 9000 });
    const names = ['retention.ms', 'retention.bytes', 'segment.ms', 'cleanup.policy'];
    await change(t, [
      ['segment.ms', SET, '7000'],
      ['retention.ms', DELETE, null],
      ['cleanup.policy', APPEND, 'compact,delete'],
    ]);
    await t.wait(SPREAD_MS);
    await describe(t, names);
    await change(t, [['cleanup.policy', SUBTRACT, 'delete']]);
    await t.wait(SPREAD_MS);
    await describe(t, ['cleanup.policy']);
  }),
  claim('IncrementalAlterConfigs gets UNKNOWN_TOPIC_OR_PARTITION, INVALID_CONFIG and INVALID_REQUEST', async (t) => {
    await change(t, [['segment.ms', SET, '7000']]);
    await createTopic(t);
    await change(t, [['no.such.setting', SET, '1']]);
    await change(t, [['segment.ms', SET, 'soon']]);
    await change(t, [['segment.ms', APPEND, '1']]);
    await change(t, [['segment.ms', SET, null]]);
    await change(t, [
      ['segment.ms', SET, '1'],
      ['segment.ms', DELETE, null],
    ]);
  }),
  onPurpose(
    'namedCauses',
    'Unknown config name',
    inKraft(
      'appending to an unknown setting gets INVALID_CONFIG',
      claim('appending to an unknown setting gets UNKNOWN_SERVER_ERROR', async (t) => {
        await createTopic(t);
        await change(t, [['no.such.setting', APPEND, '1']]);
      }),
    ),
    'zookeeper',
  ),
  claim('a changed limit reaches the leader, which then answers MESSAGE_TOO_LARGE', async (t) => {
    await createTopic(t, [[3]]);
    await change(t, [['max.message.bytes', SET, '70']]);
    await t.until('the limit holds', async () => {
      const { responses } = await t
        .on(3)
        .send(Api.Produce, produceRequest(t, batchOf('ab')))
        .quietly();
      return responses[0]?.partitionResponses[0]?.errorCode !== 0;
    });
    await produce(t, 3, batchOf('ab'));
  }),
  claim(
    'a setting of running brokers can be changed, and topics inherit it',
    async (t) => {
      const broker = { resourceType: BROKER, resourceName: '' };
      await change(t, [['log.retention.ms', SET, '5000']], broker);
      await t.wait(SPREAD_MS);
      await describe(t, null, broker);
      await createTopic(t);
      await describe(t, ['retention.ms']);
    },
    { alone: true },
  ),
  claim('a setting that needs a restart, or a bad value for a broker, gets INVALID_REQUEST', async (t) => {
    const broker = { resourceType: BROKER, resourceName: '2' };
    await change(t, [['num.partitions', SET, '5']], broker);
    await change(t, [['min.insync.replicas', SET, '0']], broker);
    await change(t, [['min.insync.replicas', SET, '1']], { ...broker, resourceName: '3' });
  }),
];
