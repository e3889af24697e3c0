import { javaHashCode } from '../../../model/group-hash';
import type { TopicPartition } from '../topic-partition';
import { partitionsByTopic, type LastShare, type PartitionCounts, type Subscriber } from './assignor';
import { inHashOrder } from './hash-order';

/** A member while a sticky assignment is worked out. */
export interface Holder {
  readonly member: Subscriber;
  readonly topics: readonly string[];
  /** What it says that it had, and when. */
  readonly claim: LastShare;
  readonly held: Set<TopicPartition>;
}

/** Who holds what before a sticky assignor moves anything. Each partition is one object, so sets can hold it. */
export interface Claims {
  readonly partitions: Map<string, TopicPartition[]>;
  /** In the order that Java visits them. */
  readonly holders: Holder[];
  /** Claimed by two members of one generation. */
  readonly disputed: Set<TopicPartition>;
}

/** Of two claims to a partition, the one from the later generation stands; if they tie, neither does. */
export function settleClaims(
  counts: PartitionCounts,
  members: readonly Subscriber[],
  claimOf: (member: Subscriber) => LastShare,
): Claims {
  const partitions = partitionsByTopic(counts);
  const disputed = new Set<TopicPartition>();
  const claimants = new Map<TopicPartition, Holder>();
  const holders = inHashOrder(members, ({ memberId }) => javaHashCode(memberId)).map((member) => {
    const { generation, partitions: told } = claimOf(member);
    const claimed = new Set(told.flatMap(({ topic, partition }) => partitions.get(topic)?.[partition] ?? []));
    const claim = { generation, partitions: [...claimed] };
    const holder: Holder = { member, topics: member.topics, claim, held: new Set() };
    for (const partition of claimed) {
      const rival = claimants.get(partition);
      // Java takes the rival's generation from its subscription, even where the claims come from user data.
      const lead = rival ? generation - rival.member.generation : 1;
      if (lead < 0) continue;
      rival?.held.delete(partition);
      claimants.set(partition, holder);
      (lead === 0 ? disputed : holder.held).add(partition);
    }
    return holder;
  });
  return { partitions, holders, disputed };
}
