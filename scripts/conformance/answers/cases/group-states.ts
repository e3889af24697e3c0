// Every group request in every state that a group can be found in.
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import { Group, protocols, stablePair, type Member } from '../requests/groups';
import { createTopic } from '../requests/topics';

/** `a` is or was the leader, and `b` a follower. */
interface Scene {
  group: Group;
  a: Member;
  b: Member;
}

async function stable(t: Driver): Promise<Scene> {
  const scene = await stablePair(t);
  await scene.a.commit(1);
  return scene;
}

async function empty(t: Driver): Promise<Scene> {
  const scene = await stable(t);
  await scene.b.leave();
  await scene.a.leave();
  await scene.group.untilState('Empty');
  return scene;
}

const STATES: Record<string, (t: Driver) => Promise<Scene>> = {
  async 'a group that never existed'(t) {
    const group = new Group(t);
    return { group, a: group.member('a'), b: group.member('b') };
  },
  'an Empty group': empty,
  async 'a group in PreparingRebalance'(t) {
    const scene = await stable(t);
    (await scene.group.member('c').identify()).join();
    await scene.group.untilState('PreparingRebalance');
    return scene;
  },
  async 'a group in CompletingRebalance'(t) {
    const scene = await stable(t);
    await scene.group.rebalance(scene.a, scene.b);
    return scene;
  },
  'a Stable group': stable,
  async 'a deleted group'(t) {
    const scene = await empty(t);
    await scene.group.delete();
    return scene;
  },
  async 'a broker that is not the coordinator'(t) {
    const scene = await stable(t);
    scene.group.coordinator = 3;
    return scene;
  },
  async 'a group with an empty id'(t) {
    const group = new Group(t, '');
    return { group, a: group.member('a'), b: group.member('b') };
  },
};

/** Kafka 4 describes only what is replicated, and answers MEMBER_ID_REQUIRED before the new group is. */
async function describeSettled(group: Group): Promise<void> {
  if (group.t.kraft) await group.t.wait(1000);
  await group.describe();
}

const STRANGER = { memberId: 'stranger' };

const REQUESTS: Record<string, (scene: Scene, t: Driver) => Promise<void>> = {
  async 'JoinGroup from a newcomer'({ group }) {
    const newcomer = group.member('n');
    await newcomer.join().answer();
    await describeSettled(group);
    await newcomer.join().observe();
  },
  async 'JoinGroup from a follower'({ group, b }, t) {
    await b.join(STRANGER).answer();
    await b.join().observe();
    await describeSettled(group);
    await b.join({ protocols: protocols(t.name, 'range', 'roundrobin') }).observe();
  },
  'JoinGroup from the leader': ({ a }) => a.join().observe(),
  async SyncGroup({ a, b }) {
    await b.sync([], STRANGER).answer();
    await b.sync([], { generationId: 1 }).answer();
    const follower = b.sync();
    await follower.observe();
    await a.sync([b, a]).answer();
    await follower.answer();
  },
  async Heartbeat({ b }) {
    await b.heartbeat(STRANGER);
    await b.heartbeat({ generationId: 1 });
    await b.heartbeat({ generationId: 9 });
    await b.heartbeat();
  },
  async LeaveGroup({ b }) {
    await b.leave(STRANGER);
    await b.leave();
    await b.leave();
  },
  async 'OffsetCommit and OffsetFetch'({ group, b }) {
    await b.commit(2, { ...STRANGER, generationId: 2 });
    await b.commit(3, { generationId: 1 });
    await b.commit(4);
    await group.fetchOffsets([0, 1]);
    await group.commit(5);
    await group.fetchOffsets(null);
  },
  async 'ListGroups and DeleteGroups'({ group }) {
    await group.list();
    await group.delete();
    await group.list();
    await group.fetchOffsets();
  },
  async OffsetDelete({ group }) {
    await group.deleteOffset();
    await group.fetchOffsets();
  },
};

/** There is only one group with an empty id, and a commit would create it for the other cases too. */
const needsOwnCluster = (state: string, request: string): boolean =>
  state.endsWith('empty id') && request.startsWith('OffsetCommit');

export const groupStates: Case[] = Object.entries(STATES).flatMap(([state, reach]) =>
  Object.entries(REQUESTS).map(([request, send]) =>
    claim(
      `${request}, sent to ${state}`,
      async (t) => {
        await createTopic(t);
        const scene = await reach(t);
        t.transcript.entries.length = 0;
        await send(scene, t);
        await describeSettled(scene.group);
      },
      needsOwnCluster(state, request) ? { alone: true, brokers: 1 } : {},
    ),
  ),
);
