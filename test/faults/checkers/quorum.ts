import assert from 'node:assert/strict';
import type { Cluster } from '../../../src/engine/cluster';
import { KraftBroker } from '../../../src/engine/kraft/broker/broker';
import type { MetadataImage } from '../../../src/engine/kraft/image';
import type { MetadataBatch } from '../../../src/engine/kraft/raft/metadata-log';
import type { RaftReplica } from '../../../src/engine/kraft/raft/replica';
import type { Nodes } from '../../../src/engine/nodes';
import type { Checker, Terms } from './checker';

/** Of the controllers and brokers that are up. */
function replicasOf({ quorum, brokers }: Nodes): RaftReplica[] {
  const voters = [...(quorum?.controllers.values() ?? [])].flatMap(({ host }) => host.program?.replica ?? []);
  const observers = [...brokers.values()].flatMap(({ program }) =>
    program instanceof KraftBroker ? program.replica : [],
  );
  return [...voters, ...observers];
}

/**
 * In Kafka, a move that ends below the minimum ISR leaves the replicas that it removed eligible. If the others then
 * shut down uncleanly, the partition waits for brokers that have no copy, until an operator elects a leader.
 */
export function awaitingFormerReplicas(cluster: Cluster): string[] {
  return Object.entries(cluster.state().topics).flatMap(([topic, { partitions }]) =>
    partitions.some(
      ({ leader, elr, replicas }) => leader < 0 && elr.length > 0 && !elr.some((id) => replicas.includes(id)),
    )
      ? topic
      : [],
  );
}

/**
 * In Kafka, a session begins with the first heartbeat. A dead process's registration that arrives just before it takes
 * the place of the live one's, whose heartbeats are refused from then on.
 */
export function displacedBrokers({ nodes: { brokers, quorum } }: Cluster): string[] {
  return [...brokers].flatMap(([id, { name, program }]) => {
    const epoch = program?.epoch ?? -1;
    return epoch >= 0 && epoch < (quorum?.watch.image.brokers.get(id)?.brokerEpoch ?? -1) ? name : [];
  });
}

/** One quorum leader per epoch, and one vote from each voter. It looks at the nodes, not at their events. */
export function oneQuorumLeaderPerEpoch({ cluster: { nodes } }: Terms): Checker {
  if (!nodes.quorum) return {};
  const voters = [...nodes.quorum.controllers].map(([id, { disk, host }]) => ({ id, disk, host, epoch: 0, vote: -1 }));
  const leaders = new Map<number, number>();
  return {
    onMoment() {
      for (const voter of voters) {
        const { id, disk, host } = voter;
        const { epoch, votedFor } = disk;
        const leader = host.program?.replica.role === 'Leader' ? id : disk.leader;
        if (leader !== null && leaders.get(epoch) !== leader) {
          assert.ok(!leaders.has(epoch), `two quorum leaders in epoch ${epoch}`);
          leaders.set(epoch, leader);
        }
        const vote = votedFor ?? -1;
        if (epoch === voter.epoch && vote === voter.vote) continue;
        assert.ok(epoch >= voter.epoch, `the epoch of controller ${id} went back`);
        assert.ok(epoch > voter.epoch || voter.vote === -1, `controller ${id} changed its vote in epoch ${epoch}`);
        Object.assign(voter, { epoch, vote });
      }
    },
  };
}

/** What any node has held below its high watermark, a majority holds, every later leader holds, and nobody contradicts. */
export function committedMetadataStays({ cluster: { nodes } }: Terms): Checker {
  if (!nodes.quorum) return {};
  const voters = [...nodes.quorum.controllers.values()].map(({ disk }) => disk.log);
  const committed = new Map<number, MetadataBatch>();
  let last: { batch: MetadataBatch; epoch: number } | undefined;
  const checked = new WeakMap<RaftReplica, { highWatermark: number; ledEpoch: number }>();
  const holds = (log: (typeof voters)[number], batch: MetadataBatch): boolean =>
    log.startOffset > batch.baseOffset || log.read(batch.baseOffset, batch.baseOffset + 1)[0] === batch;
  const look = (replica: RaftReplica): void => {
    const { id, role, disk } = replica;
    const { log, epoch } = disk;
    const seen = checked.get(replica) ?? { highWatermark: 0, ledEpoch: 0 };
    if (seen.highWatermark === log.highWatermark && (role !== 'Leader' || seen.ledEpoch === epoch)) return;
    checked.set(replica, { highWatermark: log.highWatermark, ledEpoch: role === 'Leader' ? epoch : 0 });
    assert.ok(log.highWatermark >= seen.highWatermark, `the high watermark of node ${id} went back`);
    for (const batch of log.read(seen.highWatermark, log.highWatermark)) {
      const { baseOffset } = batch;
      assert.ok(
        (committed.get(baseOffset) ?? batch) === batch,
        `node ${id} has other metadata at offset ${baseOffset}`,
      );
      const copies = voters.filter((each) => holds(each, batch)).length;
      assert.ok(2 * copies > voters.length, `metadata offset ${baseOffset} is committed without a majority`);
      if (!committed.has(baseOffset)) last = { batch, epoch };
      committed.set(baseOffset, batch);
    }
    if (role === 'Leader' && last && epoch >= last.epoch)
      assert.ok(holds(log, last.batch), `the leader of epoch ${epoch} lacks committed metadata`);
  };
  return {
    onMoment() {
      for (const { host } of nodes.quorum!.controllers.values()) if (host.program) look(host.program.replica);
      for (const { program } of nodes.brokers.values()) if (program instanceof KraftBroker) look(program.replica);
    },
    atEnd({ brokers }) {
      const contents = ({ brokers: registrations, configs, topics }: MetadataImage): string =>
        JSON.stringify([[...registrations], [...configs], [...topics]], (key, value: unknown) =>
          key === 'event' ? undefined : value,
        );
      const wanted = contents(nodes.quorum!.watch.image);
      for (const { id, image } of replicasOf(nodes))
        assert.ok(contents(image) === wanted, `node ${id} ends with other metadata`);
      for (const [id, { fenced }] of Object.entries(brokers)) assert.ok(!fenced, `broker ${id} stays fenced`);
    },
  };
}
