// `kafka-lab inspect` beside Kafka's own tools, on a real cluster. Needs Java 17 and Maven.
import assert from 'node:assert/strict';
import type { ObservedState } from '../../src/model/observed';
import { Api } from '../../src/protocol';
import { eventually } from '../../test/support/workbench';
import { assertOffsetsAgree, assertPartitionsAgree } from '../attach/agreement';
import { inspect, kafkaTool, TOOLS } from '../attach/tools';
import { type RealKafka, withKafka } from '../conformance/kafka';
import { RELEASES } from '../conformance/modes';
import { SocketClient } from '../conformance/socket-client';
import { median } from './common';

const [TOPICS, PARTITIONS, GROUPS, RUNS] = [50, 20, 50, 3];
const PATIENCE_MS = 180_000;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Each group has committed an offset for every partition of one topic. */
async function populate(kafka: RealKafka): Promise<void> {
  const clients = kafka.brokerIds.map((id) => new SocketClient(kafka.portOf(id), 'bench'));
  const first = clients[0]!;
  const topics = range(TOPICS).map((index) => ({
    name: `topic-${index}`,
    numPartitions: PARTITIONS,
    replicationFactor: 1,
    assignments: [],
    configs: [],
  }));
  await first.request(Api.CreateTopics, 4, { topics, timeoutMs: PATIENCE_MS, validateOnly: false });
  for (const index of range(GROUPS)) {
    const groupId = `group-${index}`;
    const partitions = range(PARTITIONS).map((partitionIndex) => ({
      partitionIndex,
      committedOffset: 0,
      committedLeaderEpoch: -1,
      commitTimestamp: -1,
      committedMetadata: '',
    }));
    await eventually(async () => {
      const { nodeId } = await first.request(Api.FindCoordinator, 2, { key: groupId, keyType: 0, coordinatorKeys: [] });
      const response = await clients[nodeId - 1]!.request(Api.OffsetCommit, 7, {
        groupId,
        generationIdOrMemberEpoch: -1,
        memberId: '',
        groupInstanceId: null,
        retentionTimeMs: -1,
        topics: [{ name: `topic-${index % TOPICS}`, partitions }],
      });
      assert.ok(response.topics[0]?.partitions.every(({ errorCode }) => errorCode === 0));
    }, PATIENCE_MS);
  }
  for (const client of clients) client.close();
}

export async function benchInspect(): Promise<void> {
  await withKafka({ mode: 'kraft' }, async (kafka) => {
    await populate(kafka);
    const describe = (main: string, ...args: string[]): Promise<string> =>
      kafkaTool('kraft', main, '--bootstrap-server', kafka.bootstrap, '--describe', ...args);
    const commands = {
      'kafka-lab inspect --json': async () => (await inspect('--bootstrap', kafka.bootstrap, '--json')).stdout,
      'kafka-topics --describe': () => describe(TOOLS.topics),
      'kafka-consumer-groups --describe --all-groups': () => describe(TOOLS.groups, '--all-groups'),
    };
    const runs = Object.entries(commands).map(([name, run]) => ({ name, run, output: '', seconds: [] as number[] }));
    // The first round warms the brokers up, and does not count.
    for (const round of range(1 + RUNS)) {
      for (const each of runs) {
        const startMs = performance.now();
        each.output = await each.run();
        if (round > 0) each.seconds.push((performance.now() - startMs) / 1000);
      }
    }
    const [ours, topics, groups] = runs.map(({ output }) => output) as [string, string, string];
    const { state } = JSON.parse(ours) as { state: ObservedState };
    assertPartitionsAgree(state, topics);
    assert.equal(assertOffsetsAgree(state, groups), GROUPS * PARTITIONS);

    console.log(
      `inspect: Kafka ${RELEASES.kraft}, ${TOPICS * PARTITIONS} partitions and ${GROUPS} groups, median of ${RUNS} runs`,
    );
    const base = median(runs[0]!.seconds);
    for (const { name, seconds } of runs)
      console.log(`  ${name.padEnd(48)}${median(seconds).toFixed(2)} s  ${(median(seconds) / base).toFixed(1)}×`);
  });
}
