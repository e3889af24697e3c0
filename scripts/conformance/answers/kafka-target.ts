import { join } from 'node:path';
import type { Json } from '../../../src/model/state';
import type { RealKafka } from '../kafka';
import type { Mode } from '../modes';
import { ConnectionClosed, SocketClient } from '../socket-client';
import { createZnode, readSegments, readZnode } from './kafka-storage';
import { CLOSED, type Fault, type Link, type SegmentFiles, type Target, type Znode } from './target';

/** One case's view of a real cluster, which other cases may be using too. */
export class KafkaTarget implements Target {
  private onOutcome: (() => void) | undefined;
  private failure: unknown;

  constructor(private readonly kafka: RealKafka) {}

  get mode(): Mode {
    return this.kafka.mode;
  }

  get brokerIds(): readonly number[] {
    return this.kafka.brokerIds;
  }

  get nowMs(): number {
    return performance.now();
  }

  connect(brokerId: number, clientId: string): Link {
    const socket = new SocketClient(this.kafka.portOf(brokerId), clientId);
    return {
      send: (api, version, request, onOutcome) => {
        if (!onOutcome) return void socket.post(api, version, request);
        void socket
          .request(api, version, request)
          .then(onOutcome, (error) => (error instanceof ConnectionClosed ? onOutcome(CLOSED) : (this.failure = error)))
          .then(() => this.onOutcome?.());
      },
      close: () => socket.close(),
    };
  }

  async wait(ms: number, done?: () => boolean): Promise<void> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.onOutcome = () => {
        if (!this.failure && !done?.()) return;
        clearTimeout(timer);
        resolve();
      };
      this.onOutcome();
    });
    if (this.failure) throw this.failure;
  }

  async fault(fault: Fault, brokerId: number): Promise<void> {
    if (fault === 'start') await this.kafka.startBroker(brokerId);
    else if (fault === 'cut' || fault === 'heal') this.kafka.proxyOf(brokerId)[fault]();
    else await this.kafka.broker(brokerId)[fault === 'crash' ? 'kill' : fault]();
  }

  async controllerFault(fault: Exclude<Fault, 'cut' | 'heal'>, nodeId: number): Promise<void> {
    await this.kafka.controller(nodeId)[fault === 'crash' ? 'kill' : fault]();
  }

  segments(brokerId: number, partitionName: string): SegmentFiles[] {
    return readSegments(join(this.kafka.logFolderOf(brokerId), partitionName));
  }

  readZnode(path: string): Promise<Znode | undefined> {
    return readZnode(this.kafka.zookeeperPort, path);
  }

  createZnode(path: string, data?: Json): Promise<boolean> {
    return createZnode(this.kafka.zookeeperPort, path, data);
  }
}
