import { Cluster } from '../../../src/engine/cluster';
import { Host } from '../../../src/engine/sim/host';
import type { Process } from '../../../src/engine/sim/process';
import { serverName } from '../../../src/model/quorum';
import type { Json } from '../../../src/model/state';
import type { Action, ClusterHeader } from '../../../src/model/steps';
import { decode, encode, type Layout } from '../../../src/protocol';
import { decompress } from '../../../src/wire/compression';
import type { Mode } from '../modes';
import { CLOSED, type Fault, type Link, type SegmentFiles, type Target, type Znode } from './target';

const LOOPBACK = '127.0.0.1';
const HOUR_MS = 3_600_000;

/** What the other end of a socket would read: only the fields of that version. */
const overTheWire = <T>(layout: Layout<T>, version: number, message: T): T =>
  decode(layout, version, encode(layout, version, message));

/** A new simulated cluster, and one more node from which the case's requests come. */
export class LabTarget implements Target {
  readonly mode: Mode;
  readonly brokerIds: readonly number[];
  private readonly cluster: Cluster;
  private readonly process: Process;

  constructor(header: ClusterHeader & { brokers: number }) {
    this.mode = header.mode ?? 'zookeeper';
    this.brokerIds = Array.from({ length: header.brokers }, (_, index) => index + 1);
    this.cluster = new Cluster(header);
    this.cluster.sim.decompress = decompress;
    const host = new Host(this.cluster.sim, 'conformance', 'realClient', () => ({ stop: () => undefined }));
    host.start();
    this.process = host.process as Process;
  }

  get nowMs(): number {
    return this.cluster.nowMs;
  }

  connect(brokerId: number, clientId: string): Link {
    const unanswered: ((outcome: typeof CLOSED) => void)[] = [];
    const connection = this.cluster.sim.network.connect(this.process, `broker-${brokerId}`, {
      clientId,
      real: { clientAddress: LOOPBACK, addressOf: (id) => ({ host: LOOPBACK, port: 9091 + id }) },
      onClosed: () => unanswered.splice(0).forEach((onOutcome) => onOutcome(CLOSED)),
    });
    return {
      send(api, version, request, onOutcome) {
        if (!connection.open) return onOutcome?.(CLOSED);
        if (onOutcome) unanswered.push(onOutcome);
        const options = { version, expectsResponse: onOutcome !== undefined };
        connection.send(api, overTheWire(api.request, version, request), options, (response) => {
          unanswered.shift();
          onOutcome?.(overTheWire(api.response, version, response));
        });
      },
      close: () => connection.close(),
    };
  }

  async wait(ms: number, done?: () => boolean): Promise<void> {
    if (!done?.()) this.cluster.advance(this.nowMs + ms, done);
  }

  fault(fault: Fault, brokerId: number): Promise<void> {
    return this.harm(fault, `broker-${brokerId}`);
  }

  controllerFault(fault: Fault, nodeId: number): Promise<void> {
    return this.harm(fault, serverName(nodeId));
  }

  private async harm(fault: Fault, node: string): Promise<void> {
    const host = this.cluster.sim.network.hosts.get(node) as Host;
    if (fault === 'start') return this.apply({ restart: node });
    if (fault === 'pause') return this.apply({ freeze: { node, for: '1h' } });
    if (fault === 'resume') return host.process?.thaw();
    if (fault === 'cut') return this.apply({ cut: { node, from: ['zookeeper'] } });
    if (fault === 'heal') return this.apply({ heal: node });
    this.apply(fault === 'stop' ? { stop: node } : { crash: node });
    await this.wait(HOUR_MS, () => !host.process);
  }

  segments(brokerId: number, partitionName: string): SegmentFiles[] {
    const segments = this.cluster.nodes.disks.get(brokerId)?.logs.get(partitionName)?.segments ?? [];
    return segments.map(({ baseOffset, batches, offsetIndex, timeIndex }) => ({
      name: String(baseOffset).padStart(20, '0'),
      log: [...batches],
      index: offsetIndex.map(({ offset, position }) => [offset - baseOffset, position]),
      timeIndex: timeIndex.map(({ timestamp, offset }) => [timestamp, offset - baseOffset]),
    }));
  }

  async readZnode(path: string): Promise<Znode | undefined> {
    const znode = this.cluster.nodes.znodes.znodes.get(path);
    return znode && { version: znode.version, data: znode.data };
  }

  async createZnode(path: string, data?: Json): Promise<boolean> {
    return this.cluster.nodes.znodes.execute({ op: 'create', path, data }, 0).code === 'OK';
  }

  private apply(action: Action): void {
    const { problem } = this.cluster.apply(action);
    if (problem) throw new Error(problem.message);
  }
}
