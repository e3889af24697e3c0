// What an admin tool would ask of the real cluster during a story.
import { setTimeout as sleep } from 'node:timers/promises';
import { OFFSETS_TOPIC, partitionName } from '../../../src/model/names';
import type { CreateTopic } from '../../../src/model/steps';
import { Api, ErrorCode, ZERO_UUID, errorName, type ApiDefinition, type MetadataResponse } from '../../../src/protocol';
import { quorumRequest } from '../answers/requests/quorum';
import type { RealKafka } from '../kafka';
import { SocketClient } from '../socket-client';
import type { Chronicle } from './chronicle';
import { consumersOf, topicsOf, type Story } from './story';

const timeoutMs = 60_000;

function check(what: string, results: readonly { errorCode: number }[], ...allowed: number[]): void {
  const failed = results.find(({ errorCode }) => errorCode !== ErrorCode.NONE && !allowed.includes(errorCode));
  if (failed) throw new Error(`${what}: Kafka answered ${errorName(failed.errorCode)}`);
}

export class RealAdmin {
  constructor(private readonly kafka: RealKafka) {}

  /** Stories that share a cluster each ask for the offsets topic. */
  async createTopic({ name, assignment = [], config = {} }: CreateTopic): Promise<void> {
    const topic = {
      name,
      numPartitions: -1,
      replicationFactor: -1,
      assignments: assignment.map((brokerIds, partitionIndex) => ({ partitionIndex, brokerIds })),
      configs: Object.entries(config).map(([key, value]) => ({ name: key, value: String(value) })),
    };
    const { topics } = await this.askController(Api.CreateTopics, 4, {
      topics: [topic],
      timeoutMs,
      validateOnly: false,
    });
    check(`create ${name}`, topics, name === OFFSETS_TOPIC ? ErrorCode.TOPIC_ALREADY_EXISTS : ErrorCode.NONE);
    while ((await this.leaders(name)).length < assignment.length) await sleep(100);
  }

  async addPartitions(name: string, count: number): Promise<void> {
    const request = { topics: [{ name, count, assignments: null }], timeoutMs, validateOnly: false };
    check(`grow ${name}`, (await this.askController(Api.CreatePartitions, 1, request)).results);
  }

  async deleteTopic(name: string): Promise<void> {
    const request = { topics: [{ name, topicId: ZERO_UUID }], topicNames: [], timeoutMs };
    check(`delete ${name}`, (await this.askController(Api.DeleteTopics, 6, request)).responses);
  }

  async electPreferred(topic: string): Promise<void> {
    const topicPartitions = [{ topic, partitions: [...(await this.leaders(topic)).keys()] }];
    const response = await this.askController(Api.ElectLeaders, 1, { electionType: 0, topicPartitions, timeoutMs });
    const results = response.replicaElectionResults.flatMap(({ partitionResult }) => partitionResult);
    check(`elect in ${topic}`, results, ErrorCode.ELECTION_NOT_NEEDED);
  }

  /** Adds the high watermarks and committed offsets of this moment. */
  async readOffsets(story: Story, chronicle: Chronicle): Promise<void> {
    for (const { name } of topicsOf(story).filter((topic) => topic.name !== OFFSETS_TOPIC)) {
      for (const [partitionIndex, leader] of (await this.leaders(name)).entries()) {
        const partitions = [{ partitionIndex, currentLeaderEpoch: -1, timestamp: -1, maxNumOffsets: 1 }];
        const request = { replicaId: -1, isolationLevel: 0, topics: [{ name, partitions }] };
        const found = (await this.ask(leader, Api.ListOffsets, 4, request)).topics.flatMap((each) => each.partitions);
        check(`offsets of ${name}`, found);
        for (const { offset } of found) chronicle.highWatermark(partitionName(name, partitionIndex), offset);
      }
    }
    for (const groupId of new Set(consumersOf(story).map(({ group }) => group))) {
      const search = { key: groupId, keyType: 0, coordinatorKeys: [] };
      const { nodeId } = await this.ask(this.liveBroker, Api.FindCoordinator, 2, search);
      const request = { groupId, topics: null, groups: [], requireStable: false };
      const response = await this.ask(nodeId, Api.OffsetFetch, 5, request);
      check(`offsets of ${groupId}`, [response]);
      for (const { name, partitions } of response.topics) {
        for (const { partitionIndex, committedOffset } of partitions) {
          chronicle.committed(groupId, partitionName(name, partitionIndex), committedOffset);
        }
      }
    }
  }

  async activeController(): Promise<number> {
    const { topics } = await this.ask(this.liveBroker, Api.DescribeQuorum, 0, quorumRequest());
    return topics[0]?.partitions[0]?.leaderId ?? -1;
  }

  get liveBroker(): number {
    return this.kafka.brokerIds.find((id) => this.kafka.broker(id).running) ?? -1;
  }

  /** In partition order. */
  async leaders(topic: string): Promise<number[]> {
    const partitions = (await this.metadata()).topics.find(({ name }) => name === topic)?.partitions ?? [];
    return partitions.toSorted((a, b) => a.partitionIndex - b.partitionIndex).map(({ leaderId }) => leaderId);
  }

  private metadata(): Promise<MetadataResponse> {
    return this.ask(this.liveBroker, Api.Metadata, 4, {
      topics: null,
      allowAutoTopicCreation: false,
      includeClusterAuthorizedOperations: false,
      includeTopicAuthorizedOperations: false,
    });
  }

  private async askController<Request, Response>(
    api: ApiDefinition<Request, Response>,
    version: number,
    request: Request,
  ): Promise<Response> {
    const brokerId = this.kafka.mode === 'kraft' ? this.liveBroker : (await this.metadata()).controllerId;
    return this.ask(brokerId, api, version, request);
  }

  private async ask<Request, Response>(
    brokerId: number,
    api: ApiDefinition<Request, Response>,
    version: number,
    request: Request,
  ): Promise<Response> {
    const client = new SocketClient(this.kafka.portOf(brokerId), 'admin');
    try {
      return await client.request(api, version, request);
    } finally {
      client.close();
    }
  }
}
