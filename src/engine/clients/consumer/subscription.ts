import { topicMatcher } from '../../../model/topic-pattern';
import { topicChange } from '../../ledger/blame';
import type { Sim } from '../../sim/sim';
import type { Metadata } from '../net/metadata';
import { compareText } from '../topic-partition';
import type { ConsumerSetup } from './context';

/** The topics that a consumer asks the group for: those that it names, or those that match its pattern. */
export class Subscription {
  topics: readonly string[];
  /** False until a pattern has been matched against the cluster's topics. */
  known: boolean;
  private matchedVersion = 0;

  constructor(
    private readonly setup: ConsumerSetup,
    private readonly metadata: Metadata,
    private readonly sim: Sim,
    private readonly node: string,
  ) {
    this.topics = setup.topics;
    this.known = setup.pattern === undefined;
    if (setup.pattern !== undefined) metadata.matching = topicMatcher(setup.pattern);
    metadata.wantOnly(this.topics);
  }

  /** Matches the pattern against new metadata, and says whether that changed the topics. No broker tells of a new one. */
  update(): boolean {
    const { metadata, setup, sim, node, known } = this;
    const { matching, version } = metadata;
    if (!matching || version === this.matchedVersion) return false;
    this.matchedVersion = version;
    this.known = true;
    const topics = [...metadata.topics.keys()].filter(matching).sort(compareText);
    const [before, after] = [new Set(this.topics), new Set(topics)];
    const changed = [...before, ...after].filter((topic) => before.has(topic) !== after.has(topic));
    this.topics = topics;
    if (setup.profile.patterns === 'matched-once') {
      metadata.wantOnly(topics);
      metadata.matching = undefined;
    }
    if (changed.length === 0) return false;
    const cause = (known ? topicChange(sim, changed) : null) ?? metadata.cause;
    sim.record({ type: 'subscriptionChanged', node, group: setup.group, topics }, cause);
    return known;
  }
}
