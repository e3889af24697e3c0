// Apache Kafka's command-line tools against the lab.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Kafka, logLevel } from 'kafkajs';
import { startCluster, type LabCluster } from '../../src/api';
import { JAVA } from './clients';

const MAIN_CLASSES = {
  topics: 'org.apache.kafka.tools.TopicCommand',
  groups: 'org.apache.kafka.tools.consumer.group.ConsumerGroupCommand',
  configs: 'kafka.admin.ConfigCommand',
  producer: 'kafka.tools.ConsoleProducer',
  consumer: 'org.apache.kafka.tools.consumer.ConsoleConsumer',
  offsets: 'org.apache.kafka.tools.GetOffsetShell',
  logDirs: 'org.apache.kafka.tools.LogDirsCommand',
  election: 'org.apache.kafka.tools.LeaderElectionCommand',
  reassign: 'org.apache.kafka.tools.reassign.ReassignPartitionsCommand',
  transactions: 'org.apache.kafka.tools.TransactionsCommand',
};

/** Runs a tool with the arguments, which are separated by spaces, and gives what it printed. Its input is also in `input.json`. */
type Tool = (name: keyof typeof MAIN_CLASSES, args: string, input?: string) => Promise<string>;

async function fill(cluster: LabCluster): Promise<void> {
  await cluster.apply(
    { createTopic: { name: 'orders', assignment: [[2, 3, 1]] } },
    { produce: { topic: 'orders', values: ['a', 'b', 'c'] } },
  );
  await cluster.waitFor({ ledger: { acked: 3 } });
}

export const TOOL_CHECKS: Record<string, (tool: Tool, cluster: LabCluster) => Promise<void>> = {
  async 'kafka-topics'(tool, cluster) {
    await tool('topics', '--create --topic orders --replica-assignment 2:3:1,3:1:2 --config retention.ms=60000');
    assert.match(await tool('topics', '--list'), /^orders$/m);
    await tool('topics', '--alter --topic orders --partitions 4');
    const description = await tool('topics', '--describe --topic orders');
    assert.match(description, /PartitionCount: 4\tReplicationFactor: 3\tConfigs: retention.ms=60000/);
    assert.match(description, /Partition: 0\tLeader: 2\tReplicas: 2,3,1\tIsr: 2,3,1/);
    await assert.rejects(tool('topics', '--create --topic orders'), /Topic 'orders' already exists/);
    await tool('topics', '--delete --topic orders');
    await cluster.waitFor({ topics: { orders: null } });
  },

  async 'kafka-consumer-groups'(tool, cluster) {
    await fill(cluster);
    const config = { 'auto.offset.reset': 'earliest' };
    await cluster.apply({ startConsumer: { name: 'c1', group: 'billing', topics: ['orders'], config } });
    await cluster.waitFor({ groups: { billing: { committed: { orders: { 0: 3 } } } } });
    assert.match(await tool('groups', '--list'), /^billing$/m);
    assert.match(await tool('groups', '--describe --group billing'), /billing +orders +0 +3 +3 +0 +c1-\S+ +\S+ +c1/);
    assert.match(await tool('groups', '--describe --group billing --state'), /range +Stable +1/);

    await cluster.apply({ stop: 'c1' });
    await cluster.waitFor({ groups: { billing: { state: 'Empty' } } });
    await tool('groups', '--reset-offsets --group billing --topic orders --shift-by -2 --execute');
    await cluster.apply({ expect: { groups: { billing: { committed: { orders: { 0: 1 } } } } } });
    assert.match(await tool('groups', '--delete --group billing'), /was successful/);
    await tool('groups', '--reset-offsets --group audit --topic orders --to-latest --execute');
    assert.match(await tool('groups', '--delete-offsets --group audit --topic orders'), /Successful/);
    // An empty group goes with its last offset.
    await cluster.waitFor({ groups: { billing: null, audit: null } });
  },

  async 'kafka-configs'(tool, cluster) {
    await fill(cluster);
    await tool('configs', '--alter --topic orders --add-config min.insync.replicas=2');
    assert.match(await tool('configs', '--describe --topic orders'), /min.insync.replicas=2 sensitive=false/);
    assert.equal(String(cluster.state().topics.orders?.config['min.insync.replicas']), '2');
    await tool('configs', '--alter --topic orders --delete-config min.insync.replicas');
    assert.match(await tool('configs', '--describe --topic orders --all'), /min.insync.replicas=1 /);
    assert.match(await tool('configs', '--describe --broker 1 --all'), /zookeeper.session.timeout.ms=18000 /);
  },

  async 'kafka-console-producer, kafka-console-consumer'(tool) {
    await tool('producer', '--topic greetings', 'hello\nworld\n');
    const printed = await tool('consumer', '--topic greetings --from-beginning --max-messages 2');
    assert.deepEqual(printed.trim().split(/\r?\n/), ['hello', 'world']);
  },

  async 'kafka-get-offsets, kafka-log-dirs'(tool, cluster) {
    await fill(cluster);
    assert.match(await tool('offsets', '--topic orders'), /^orders:0:3$/m);
    assert.match(await tool('logDirs', '--describe --topic-list orders'), /"partition":"orders-0","size":[1-9]/);
  },

  async 'kafka-leader-election'(tool, cluster) {
    await fill(cluster);
    await cluster.apply({ restart: 'broker-2' });
    await cluster.waitFor({ topics: { orders: { partitions: [{ leader: 3, isr: [3, 1, 2] }] } } });
    await tool('election', '--election-type preferred --topic orders --partition 0');
    await cluster.waitFor({ topics: { orders: { partitions: [{ leader: 2 }] } } });

    await cluster.apply({ createTopic: { name: 'risky', assignment: [[2, 3]] } }, { stop: 'broker-3' });
    await cluster.waitFor({ brokers: { 3: { up: false } } });
    await cluster.apply({ stop: 'broker-2' });
    await cluster.waitFor({ topics: { risky: { partitions: [{ leader: -1 }] } } });
    await cluster.apply({ restart: 'broker-3' });
    await cluster.waitFor({ topics: { orders: { partitions: [{ isr: [1, 3] }] } } });
    assert.match(await tool('election', '--election-type unclean --all-topic-partitions'), /Successfully.*risky-0/);
    await cluster.waitFor({ topics: { risky: { partitions: [{ leader: 3, isr: [3] }] } } });
  },

  async 'kafka-reassign-partitions'(tool, cluster) {
    await cluster.apply(
      { createTopic: { name: 'orders', assignment: [[2]] } },
      { produce: { topic: 'orders', values: ['a', 'b', 'c'] } },
    );
    const topics = JSON.stringify({ version: 1, topics: [{ topic: 'orders' }] });
    const proposal = await tool('reassign', '--generate --topics-to-move-json-file input.json --broker-list 3', topics);
    const plan = proposal.trim().split('\n').at(-1) ?? '';
    assert.match(plan, /"topic":"orders","partition":0,"replicas":\[3\]/);

    // The move cannot end while the new replica cannot reach its leader.
    await cluster.apply({ cut: { node: 'broker-3', from: ['broker-2'] } });
    assert.match(await tool('reassign', '--execute --reassignment-json-file input.json', plan), /Successfully started/);
    assert.match(await tool('reassign', '--list'), /orders-0: replicas: 3,2. adding: 3. removing: 2./);
    const verify = (): Promise<string> => tool('reassign', '--verify --reassignment-json-file input.json', plan);
    assert.match(await verify(), /orders-0 is still in progress/);
    await cluster.apply({ heal: 'all' });
    await cluster.waitFor({ topics: { orders: { partitions: [{ leader: 3, replicas: [3], highWatermark: 3 }] } } });
    assert.match(await verify(), /orders-0 is completed/);
    assert.match(await tool('reassign', '--list'), /No partition reassignments found/);
  },

  async 'kafka-transactions'(tool, cluster) {
    await cluster.apply({ createTopic: { name: 'orders', assignment: [[2, 3, 1]] } });
    const kafka = new Kafka({ brokers: cluster.bootstrap.split(','), logLevel: logLevel.NOTHING });
    const producer = kafka.producer({ transactionalId: 'invoicing', idempotent: true, transactionTimeout: 600_000 });
    try {
      await producer.connect();
      const transaction = await producer.transaction();
      await transaction.send({ topic: 'orders', messages: [{ value: 'a' }] });
      assert.match(await tool('transactions', 'list'), /^invoicing\s+\d\s+\d+\s+Ongoing/m);
      const describe = (): Promise<string> => tool('transactions', 'describe --transactional-id invoicing');
      assert.match(await describe(), /invoicing\s+\d+\s+0\s+Ongoing\s+600000\s.*orders-0/);
      assert.match(await tool('transactions', 'describe-producers --topic orders --partition 0'), /\s0\s*$/);
      await transaction.commit();
      assert.match(await describe(), /CompleteCommit/);
    } finally {
      await producer.disconnect();
    }
  },
};

/** Runs one of `TOOL_CHECKS` on a cluster of its own, with the tools in that folder of jars. */
export async function runToolCheck(jars: string, check: (typeof TOOL_CHECKS)[string]): Promise<void> {
  const cluster = await startCluster();
  const cwd = mkdtempSync(join(tmpdir(), 'kafka-lab-tool-'));
  const tool: Tool = (name, args, input = '') =>
    new Promise((resolve, reject) => {
      writeFileSync(join(cwd, 'input.json'), input);
      const [java = '', ...flags] = JAVA;
      const line = [...flags, '-cp', join(jars, '*'), MAIN_CLASSES[name], '--bootstrap-server', cluster.bootstrap];
      execFile(java, [...line, ...args.split(' ')], { cwd, timeout: 120_000 }, (error, stdout, stderr) =>
        error ? reject(new Error(`${name} ${args} failed:\n${stdout}${stderr}`)) : resolve(stdout),
      ).stdin?.end(input);
    });
  try {
    await check(tool, cluster);
  } finally {
    await cluster.close();
    rmSync(cwd, { recursive: true });
  }
}
