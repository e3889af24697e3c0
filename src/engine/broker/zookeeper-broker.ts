import { brokerName } from '../../model/names';
import type { Config } from '../../model/steps';
import { ErrorCode } from '../../protocol';
import { ControllerCandidate } from '../controller/candidate';
import type { Disk } from '../log/disk';
import type { Rpc } from '../sim/call';
import { exchange } from '../sim/exchange';
import { spawn, type Flow } from '../sim/flow';
import type { Process } from '../sim/process';
import type { World } from '../world';
import { ZooKeeperClient } from '../zookeeper/client';
import { Broker } from './broker';
import { ConfigZnodes } from './config-znodes';
import type { Follower } from './follower';
import { shutDown, startUp } from './lifecycle';
import { autoCreateTopic } from './topic-admin';

/** A broker of Kafka 3.9. It has a ZooKeeper session, does as the controller tells it, and may become the controller. */
export class ZooKeeperBroker extends Broker {
  readonly zooKeeper: ZooKeeperClient;
  readonly configZnodes: ConfigZnodes;
  readonly candidate = new ControllerCandidate(this);
  /** As the last UpdateMetadata had it. */
  controllerId = -1;
  private controllerEpoch = 0;

  constructor(world: World, process: Process, id: number, disk: Disk, fixedConfig: Config) {
    super(world, process, id, disk, fixedConfig);
    this.zooKeeper = new ZooKeeperClient(process, this.config.settings['zookeeper.session.timeout.ms']);
    this.configZnodes = new ConfigZnodes(this.config, this.zooKeeper);
    spawn(startUp(this));
  }

  stop(): void {
    spawn(shutDown(this));
  }

  *askController<Request, Response>(api: Rpc<Request, Response>, request: Request): Flow<Response | undefined> {
    if (this.controllerId < 0) return undefined;
    const timeoutMs = this.config.settings['controller.socket.timeout.ms'];
    return yield* exchange(this.process, brokerName(this.controllerId), api, request, timeoutMs);
  }

  controllerForClients(): number {
    return this.controllerId;
  }

  mayJoinIsr({ id }: Follower): boolean {
    return this.metadata.isAlive(id);
  }

  autoCreateTopic(name: string): Flow<number> {
    return autoCreateTopic(this, name);
  }

  refreshConfig(entities: readonly string[]): Flow {
    return this.configZnodes.load(entities);
  }

  /** The error for a controller's request that was meant for an earlier registration, or comes from a deposed one. */
  fence({ brokerEpoch, controllerEpoch }: { brokerEpoch: number; controllerEpoch: number }): number {
    if (brokerEpoch < this.epoch) return ErrorCode.STALE_BROKER_EPOCH;
    if (controllerEpoch < this.controllerEpoch) return ErrorCode.STALE_CONTROLLER_EPOCH;
    this.controllerEpoch = controllerEpoch;
    return ErrorCode.NONE;
  }
}
