// Clusters and sockets that close after each test.
import assert from 'node:assert/strict';
import { startCluster, type LabCluster, type StartOptions } from '../../../src/api';
import { Api, type ProduceResponsePartitionProduceResponse } from '../../../src/protocol';
import { KafkaSocket, produceRequest } from '../../support/kafka-socket';

export const TOPIC = 'orders';

export class Lab {
  readonly warnings: string[] = [];
  private started: LabCluster | undefined;
  private readonly sockets: KafkaSocket[] = [];

  /** Call it inside `describe`. */
  constructor() {
    afterEach(async () => {
      await Promise.all(this.sockets.splice(0).map((socket) => socket.close()));
      await this.started?.close();
      this.started = undefined;
      this.warnings.length = 0;
    });
  }

  get cluster(): LabCluster {
    assert.ok(this.started);
    return this.started;
  }

  /** Three brokers, and one partition that broker 2 leads. */
  async start(options: StartOptions = {}): Promise<LabCluster> {
    this.started = await startCluster({ onWarning: (message) => this.warnings.push(message), ...options });
    await this.started.apply({ createTopic: { name: TOPIC, assignment: [[2, 3, 1]] } });
    return this.started;
  }

  async connect(broker: number, clientId: string | null = 'app'): Promise<KafkaSocket> {
    const socket = await KafkaSocket.open(this.cluster.addresses[broker - 1], clientId);
    this.sockets.push(socket);
    return socket;
  }

  /** A connection that has had one answer. */
  async greeted(broker: number, clientId: string | null = 'app', software = ''): Promise<KafkaSocket> {
    const socket = await this.connect(broker, clientId);
    await greet(socket, software);
    return socket;
  }

  /** Whether it is still open after another client has had several answers from broker 1. */
  async isUnanswered(response: Promise<unknown>): Promise<boolean> {
    let settled = false;
    const settle = (): boolean => (settled = true);
    response.then(settle, settle);
    const bystander = await this.connect(1, 'bystander');
    for (let round = 0; round < 5; round++) await greet(bystander);
    await bystander.close();
    return !settled;
  }
}

export async function greet(socket: KafkaSocket, software = ''): Promise<void> {
  const request = { clientSoftwareName: software, clientSoftwareVersion: '1.0' };
  assert.equal((await socket.send(Api.ApiVersions, software ? 3 : 2, request)).errorCode, 0);
}

export async function produce(
  socket: KafkaSocket,
  batch: Uint8Array,
): Promise<ProduceResponsePartitionProduceResponse> {
  const { responses } = await socket.send(Api.Produce, 9, produceRequest(TOPIC, batch));
  const outcome = responses[0]?.partitionResponses[0];
  assert.ok(outcome);
  return outcome;
}
