import { entryOf, Lane } from './lane';
import { ownerStyle } from './looks';

export interface Member {
  /** Its key in the group's `members`; null once another has taken it over. */
  key: string | null;
  lane: Lane;
  node: string;
  colour: string;
  /** The lanes of the partitions that it owns. */
  owned: Set<Lane>;
}

/** Everyone who has been in a group. Keys change hands: `c1#2` becomes `c1` once the first `c1` is gone. */
export class Roster {
  readonly all: Member[] = [];
  /** For each key, who has held it since when. */
  private readonly holders = new Map<string, { sinceMs: number; member: Member }[]>();
  /** The member that each node last joined as. */
  private readonly byNode = new Map<string, Member>();

  /** Until it joins, a member is taken to run on the node of the same name. */
  byKey(key: string, timeMs: number): Member {
    const holders = entryOf(this.holders, key, () => []);
    const last = holders.at(-1)?.member;
    if (last?.key === key) return last;
    const lane = new Lane(key, { kind: 'node', node: key }, timeMs);
    const member = { key, lane, node: key, colour: ownerStyle(this.all.length), owned: new Set<Lane>() };
    holders.push({ sinceMs: timeMs, member });
    this.all.push(member);
    return member;
  }

  /** Who had the key at a time in the past. */
  holderAt(key: string, timeMs: number): Member {
    return this.holders.get(key)?.findLast(({ sinceMs }) => sinceMs <= timeMs)?.member ?? this.byKey(key, timeMs);
  }

  onNode(node: string, timeMs: number): Member {
    return entryOf(this.byNode, node, () => this.byKey(node, timeMs));
  }

  /** Returns the member that the node was until now. */
  join(member: Member, node: string): Member | undefined {
    const before = this.byNode.get(node);
    member.node = node;
    member.lane.subject = { kind: 'node', node };
    this.byNode.set(node, member);
    return before;
  }

  rename(previous: string, key: string, timeMs: number): void {
    const [member, gone] = [this.byKey(previous, timeMs), this.byKey(key, timeMs)];
    gone.key = null;
    gone.lane.label = `${key} (old)`;
    member.key = member.lane.label = key;
    this.holders.get(key)?.push({ sinceMs: timeMs, member });
  }
}
