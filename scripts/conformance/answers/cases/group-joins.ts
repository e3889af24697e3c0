// Who may join a group, who leads it, and which assignor it uses.
import { Api, toUtf8 } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import { Group, protocols, stablePair } from '../requests/groups';

const SMALL_GROUPS = { brokers: 1, config: { 'group.max.size': 2 } };

export const groupJoins: Case[] = [
  claim('a first join gets MEMBER_ID_REQUIRED, and the second makes the member the leader', async (t) => {
    const group = new Group(t);
    const a = group.member('a');
    await a.join().answer();
    await a.join().answer();
    await group.describe();
    await a.sync([a]).answer();
    await group.describe();
  }),
  claim('before version 4 a join needs no second round for the member id', async (t) => {
    const group = new Group(t);
    await group.member('a').join({}, 3).answer();
    await group.member('b').join({}, 4).answer();
    await group.describe();
  }),
  claim('only the leader is told the members', async (t) => {
    const group = new Group(t);
    const [a, b] = [group.member('a'), group.member('b')];
    await group.form(a);
    const held = (await b.identify()).join();
    await group.untilState('PreparingRebalance');
    await a.heartbeat();
    await held.observe();
    await a.join().answer();
    await held.answer();
  }),
  claim(
    'a session timeout outside the bounds gets INVALID_SESSION_TIMEOUT, and the bounds are inclusive',
    async (t) => {
      const group = new Group(t);
      for (const sessionTimeoutMs of [999, 1_800_001, 1_800_000, 1000]) {
        await group.member('a').join({ sessionTimeoutMs }).answer();
      }
      await group.member('b').join({ sessionTimeoutMs: 0, memberId: 'stranger' }).answer();
    },
  ),
  claim('a first member without a protocol type or an assignor gets INCONSISTENT_GROUP_PROTOCOL', async (t) => {
    const group = new Group(t);
    await group.member('a').join({ protocolType: '' }).answer();
    await group.member('a').join({ protocols: [] }).answer();
    await group.describe();
    await group.list();
  }),
  claim('another protocol type or no shared assignor gets INCONSISTENT_GROUP_PROTOCOL', async (t) => {
    const { group, b } = await stablePair(t);
    await group.member('c').join({ protocolType: 'connect' }).answer();
    await group
      .member('c')
      .join({ protocols: protocols(t.name, 'sticky') })
      .answer();
    await b.join({ protocols: protocols(t.name, 'sticky') }).answer();
    await b.join({ protocolType: 'connect' }, 6).answer();
    await group.describe();
  }),
  claim('a lone member cannot swap its assignor for one that it did not list', async (t) => {
    const group = new Group(t);
    const a = group.member('a');
    await group.form(a);
    await a.join({ protocols: protocols(t.name, 'sticky') }).answer();
    await a.join({ protocols: protocols(t.name, 'sticky', 'range') }).answer();
    await a.join({ protocols: protocols(t.name, 'sticky') }).answer();
  }),
  claim('the assignor with most votes wins, even against the leader', async (t) => {
    const group = new Group(t);
    const voter = (name: string, ...names: string[]) => group.member(name, { protocols: protocols(t.name, ...names) });
    const [a, b] = [voter('a', 'range', 'sticky'), voter('b', 'sticky', 'range')];
    await group.form(a, b, voter('c', 'own', 'sticky', 'range'));
    await group.describe();
  }),
  claim('an assignor that one member lacks gets no votes', async (t) => {
    const both = { protocols: protocols(t.name, 'sticky', 'range') };
    const { group, a, b } = await stablePair(t, both);
    await group.describe();
    await group.rebalance(await group.member('c').identify(), a, b);
    await a.join().answer();
  }),
  claim('an Empty group takes the protocol type of its next member', async (t) => {
    const group = new Group(t);
    const a = group.member('a');
    await group.form(a);
    await a.leave();
    await group.list();
    const worker = group.member('w', { protocolType: 'connect', protocols: [{ name: 'v1', metadata: toUtf8('any') }] });
    await (await worker.identify()).join().answer();
    await worker.sync([worker]).answer();
    await group.describe();
  }),
  claim('a follower whose subscription bytes changed starts a rebalance', async (t) => {
    const { group, a, b } = await stablePair(t);
    const held = b.join({ protocols: protocols('other', 'range') });
    await group.untilState('PreparingRebalance');
    await a.join().answer();
    await held.answer();
  }),
  claim('when the leader leaves, the remaining member leads', async (t) => {
    const { a, b } = await stablePair(t);
    await a.leave();
    await b.heartbeat();
    await b.join().answer();
  }),
  claim('a member that leaves while its join is held gets UNKNOWN_MEMBER_ID for the join', async (t) => {
    const { group, a } = await stablePair(t);
    const held = a.join();
    await group.untilState('PreparingRebalance');
    await a.leave();
    await held.answer();
    await group.describe();
  }),
  claim('the join phase ends when the last member that it waits for leaves', async (t) => {
    const { group, a, b } = await stablePair(t);
    const held = a.join();
    await group.untilState('PreparingRebalance');
    await b.leave();
    await held.answer();
  }),
  claim('a pending member holds up the join phase until it leaves', async (t) => {
    const group = new Group(t);
    const [a, pending] = [await group.member('a').identify(), await group.member('p').identify()];
    await a.join().answer();
    await a.sync([a]).answer();
    await pending.heartbeat({ generationId: 1 });
    const held = a.join();
    await held.observe();
    await group.describe();
    await pending.leave();
    await held.answer();
  }),
  claim('a new rebalance fails a held sync with REBALANCE_IN_PROGRESS', async (t) => {
    const { group, a, b } = await stablePair(t);
    await group.rebalance(a, b);
    const held = b.sync();
    await held.observe();
    (await group.member('c').identify()).join();
    await held.answer();
    await a.sync([a, b]).answer();
  }),
  claim('a member that the leader omits gets an empty assignment', async (t) => {
    const { group, a, b } = await stablePair(t);
    await group.rebalance(a, b);
    await a.sync([a]).answer();
    await b.sync([a, b]).answer();
    await group.describe();
  }),
  claim('a sync that names another protocol gets INCONSISTENT_GROUP_PROTOCOL', async (t) => {
    const { b } = await stablePair(t);
    await b.sync([], { protocolType: 'connect', protocolName: 'range' }).answer();
    await b.sync([], { protocolType: 'consumer', protocolName: 'sticky' }).answer();
    await b.sync([], { protocolType: null, protocolName: 'range' }).answer();
    await b.sync([], {}, 4).answer();
  }),
  claim('closing its connections removes no member', async (t) => {
    const { group, a, b } = await stablePair(t);
    a.join();
    await group.untilState('PreparingRebalance');
    t.disconnect();
    await t.wait(1000);
    await b.join().answer();
    await group.describe();
  }),
  claim('a request waits behind a held join on the same connection', async (t) => {
    const { group, a, b } = await stablePair(t);
    const { client } = a;
    const usual = { sessionTimeoutMs: 600_000, rebalanceTimeoutMs: 600_000, protocolType: 'consumer' };
    const join = client.send(Api.JoinGroup, { ...a.identity, ...usual, protocols: protocols(t.name, 'range') });
    const heartbeat = client.send(Api.Heartbeat, a.identity);
    await group.untilState('PreparingRebalance');
    await heartbeat.observe();
    await b.join().answer();
    await join.answer();
    await heartbeat.answer();
  }),
  claim('one LeaveGroup removes several members, with an error for each', async (t) => {
    const { group, a, b } = await stablePair(t);
    const members = [b.identity, { memberId: 'stranger' }, { memberId: '' }, a.identity];
    await group.admin.ask(Api.LeaveGroup, { groupId: group.id, members });
    await group.describe();
  }),
  claim('ListGroups filters by state and by type, in any letter case', async (t) => {
    const { group } = await stablePair(t);
    await group.list({ statesFilter: ['Empty', 'Dead'] });
    await group.list({ statesFilter: ['stable'] });
    await group.list({ typesFilter: ['consumer'] });
    await group.list({ typesFilter: ['Classic'] });
  }),
  claim(
    'a full group answers a newcomer with GROUP_MAX_SIZE_REACHED, and still takes its own members',
    async (t) => {
      const { group, b } = await stablePair(t);
      await group.member('c').join().answer();
      await group.member('c').join({}, 0).answer();
      await b.join().answer();
      await group.describe();
    },
    SMALL_GROUPS,
  ),
  claim(
    'during a rebalance a newcomer can take the place of a late member, which gets GROUP_MAX_SIZE_REACHED',
    async (t) => {
      const { group, a, b } = await stablePair(t);
      const held = a.join();
      await group.untilState('PreparingRebalance');
      (await group.member('c').identify()).join();
      await group.untilSize(3);
      await b.join().answer();
      await held.observe();
    },
    SMALL_GROUPS,
  ),
  claim('a second join or sync takes the place of a held one, which is never answered', async (t) => {
    const { a, b } = await stablePair(t);
    const first = a.join();
    await first.observe();
    const second = a.join();
    await second.observe();
    await b.join().answer();
    await second.answer();
    const firstSync = b.sync();
    await firstSync.observe();
    const secondSync = b.sync();
    await secondSync.observe();
    await a.sync([a, b]).answer();
    await secondSync.answer();
    await first.observe();
    await firstSync.observe();
  }),
  claim('a group with only a pending member can be deleted, and the id is then UNKNOWN_MEMBER_ID', async (t) => {
    const group = new Group(t);
    const a = await group.member('a').identify();
    await group.delete();
    await a.join().answer();
  }),
  claim(
    'pending members take no place in a group, so one can get GROUP_MAX_SIZE_REACHED with its id',
    async (t) => {
      const group = new Group(t);
      const [a, b, c] = [group.member('a'), group.member('b'), group.member('c')];
      await group.form(a);
      for (const member of [b, c]) await member.join().answer();
      b.join();
      await group.untilSize(2);
      await a.join().observe();
      await c.join().answer();
      await group.describe();
    },
    SMALL_GROUPS,
  ),
];
