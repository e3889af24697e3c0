import assert from 'node:assert/strict';
import { partitionsOf, randomGroup } from '../../../scripts/conformance/rules/groups';
import { ASSIGNORS, type Assignor, type Shares, type Subscriber } from '../../../src/engine/clients/assignors';
import type { TopicPartition } from '../../../src/engine/clients/topic-partition';
import { Random } from '../../../src/engine/sim/random';

const { range, roundrobin, sticky, 'cooperative-sticky': cooperative } = ASSIGNORS;
const nameOf = ({ topic, partition }: TopicPartition): string => `${topic}${partition}`;

/** The members as they rejoin after `shares`. */
function rejoining(
  assignor: Assignor,
  topics: Record<string, readonly string[]>,
  shares?: Shares,
  generation = 1,
): Subscriber[] {
  return Object.entries(topics).map(([memberId, subscribed]) => {
    const partitions = shares?.get(memberId);
    return {
      memberId,
      instanceId: null,
      topics: subscribed,
      userData: assignor.userData(partitions && { partitions, generation }),
      owned: assignor.cooperative ? (partitions ?? []) : [],
      generation: partitions ? generation : -1,
    };
  });
}

/** Plays one rebalance per entry; topics are single letters. */
function play(assignor: Assignor, counts: Record<string, number>, ...rounds: Record<string, string>[]): string {
  let shares: Shares = new Map();
  rounds.forEach((round, generation) => {
    const topics = Object.fromEntries(Object.entries(round).map(([member, letters]) => [member, [...letters]]));
    shares = assignor.assign(new Map(Object.entries(counts)), rejoining(assignor, topics, shares, generation));
  });
  return [...shares.keys()]
    .sort()
    .map((member) => shares.get(member)?.map(nameOf).sort().join(' '))
    .join(' / ');
}

const AB = { A: 'x', B: 'x' };
const ABC = { ...AB, C: 'x' };

describe('assignors', () => {
  it('range gives the first members the longer blocks, in every topic', () => {
    assert.equal(play(range, { x: 7 }, ABC), 'x0 x1 x2 / x3 x4 / x5 x6');
    assert.equal(play(range, { x: 3, y: 3 }, { A: 'xy', B: 'xy' }), 'x0 x1 y0 y1 / x2 y2');
  });

  it('roundrobin deals on across topics, and passes over members that do not subscribe', () => {
    assert.equal(play(roundrobin, { x: 3, y: 3 }, { A: 'xy', B: 'xy' }), 'x0 x2 y1 / x1 y0 y2');
    assert.equal(play(roundrobin, { x: 1, y: 2, z: 3 }, { A: 'x', B: 'xy', C: 'xyz' }), 'x0 / y0 / y1 z0 z1 z2');
  });

  it('range puts static members first, and compares ids as text', () => {
    const members = rejoining(range, { 'c-2': ['x'], 'c-10': ['x'], z: ['x'] }).map((member) =>
      member.memberId === 'z' ? { ...member, instanceId: 'z' } : member,
    );
    const shares = range.assign(new Map([['x', 3]]), members);
    assert.deepEqual(
      ['z', 'c-10', 'c-2'].flatMap((member) => shares.get(member)?.map(nameOf)),
      ['x0', 'x1', 'x2'],
    );
  });

  it('sticky moves only the partitions of a member that left', () => {
    assert.equal(play(sticky, { x: 7 }, ABC, { B: 'x', C: 'x' }), 'x0 x1 x4 x6 / x2 x3 x5');
  });

  it('sticky balances unequal subscriptions', () => {
    assert.equal(play(sticky, { x: 1, y: 2, z: 3 }, { A: 'x', B: 'xy', C: 'xyz' }), 'x0 / y0 y1 / z0 z1 z2');
  });

  it('cooperative-sticky needs a second round to give a newcomer anything', () => {
    assert.equal(play(cooperative, { x: 6 }, AB, ABC), 'x0 x2 / x1 x3 / ');
    assert.equal(play(cooperative, { x: 6 }, AB, ABC, ABC), 'x0 x2 / x1 x3 / x4 x5');
  });

  it('sticky treats user data that it cannot read as no claim', () => {
    const members = rejoining(sticky, { A: ['x'], B: ['x'] }).map((one) => ({
      ...one,
      userData: Uint8Array.of(0x7f, 1, 2, 3, 4),
    }));
    assert.deepEqual(
      sticky
        .assign(new Map([['x', 2]]), members)
        .get('A')
        ?.map(nameOf),
      ['x0'],
    );
  });

  for (const assignor of Object.values(ASSIGNORS)) {
    it(`${assignor.name} settles with one subscribed owner for each partition`, () => {
      const random = new Random(2, assignor.name);
      for (let trial = 0; trial < 100; trial++) {
        const { counts, members } = randomGroup(random, assignor);
        const topics = Object.fromEntries(members.map((member) => [member.memberId, member.topics]));
        let shares = assignor.assign(counts, members);
        const all = partitionsOf(counts).map(nameOf).sort();
        const given = (): string[] => [...shares.values()].flat().map(nameOf).sort();
        for (let round = 0; assignor.cooperative && round < 5 && given().length < all.length; round++) {
          const owners = new Map([...shares].flatMap(([member, share]) => share.map((one) => [nameOf(one), member])));
          shares = assignor.assign(counts, rejoining(assignor, topics, shares, 6 + round));
          for (const [member, share] of shares)
            for (const one of share) assert.equal(owners.get(nameOf(one)) ?? member, member);
        }
        assert.deepEqual(given(), all);
        for (const [member, share] of shares) assert.ok(share.every(({ topic }) => topics[member]?.includes(topic)));
      }
    });
  }

  it('sticky gives a 501st member its part of 3,000 partitions, and moves no others', () => {
    const group = (size: number): Record<string, string[]> =>
      Object.fromEntries(Array.from({ length: size }, (_, index) => [`m${index}`, index === 0 ? ['x', 'y'] : ['x']]));
    const counts = new Map([
      ['x', 2999],
      ['y', 1],
    ]);
    const before = sticky.assign(counts, rejoining(sticky, group(500)));
    const after = sticky.assign(counts, rejoining(sticky, group(501), before));
    const gained = [...after].flatMap(([member, share]) =>
      share.filter((one) => !before.get(member)?.map(nameOf).includes(nameOf(one))),
    );
    assert.deepEqual(gained, after.get('m500'));
    assert.equal(gained.length, 5);
  });
});
