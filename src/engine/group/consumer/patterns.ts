import { RE2JS, RE2JSSyntaxException } from 're2js';
import { PATTERN_TOO_LARGE, isPatternTooLarge } from '../../../model/pattern-size';
import type { RebalanceCause } from '../../../model/state';
import { ErrorCode } from '../../../protocol';
import { sameList } from '../../collections';
import { KafkaError } from '../../kafka-error';
import { Change } from './change';
import { hasStaleMetadata, raiseGroupEpoch } from './epochs';
import type { ConsumerGroup } from './group';

/** Kafka resolves a group's patterns at most this often, however many topics are created. */
const MIN_INTERVAL_MS = 10_000;

export function patternError(pattern: string): KafkaError | undefined {
  const invalid = (because: string): KafkaError =>
    new KafkaError(
      ErrorCode.INVALID_REGULAR_EXPRESSION,
      `SubscribedTopicRegex \`${pattern}\` is not a valid regular expression: ${because}.`,
    );
  if (isPatternTooLarge(pattern)) return invalid(PATTERN_TOO_LARGE);
  try {
    RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) return invalid(error.getDescription());
    throw error;
  }
}

/** Matches the members' regular expressions against the topics. A heartbeat starts that, but does not wait for it. */
export class Patterns {
  /** The ids of the topics that existed the last time. A new coordinator has none, and so looks again. */
  private seen = new Set<string>();
  /** Who brought the latest pattern. */
  private news: { trigger: RebalanceCause; memberId: string; cause: number | null } | undefined;

  constructor(private readonly group: ConsumerGroup) {}

  changed(change: Change, trigger: RebalanceCause, memberId: string): void {
    this.dropUnused(change);
    change.afterwards(() => (this.news = { trigger, memberId, cause: this.group.shard.broker.sim.cause }));
  }

  dropUnused(change: Change): void {
    const { rows, subscribedPatterns } = this.group.tables;
    for (const pattern of [...rows.pattern.keys()])
      if (!subscribedPatterns.has(pattern)) change.put('pattern', pattern, undefined);
  }

  refreshIfDue(): void {
    const { group } = this;
    if (this.isDue) group.shard.broker.process.after(0, () => group.isLive && this.isDue && this.refresh());
  }

  private get isDue(): boolean {
    const { sim, config, metadata } = this.group.shard.broker;
    const resolved = this.group.tables.rows.pattern;
    const [any] = resolved.values();
    const ageMs = sim.timestampMs - (any?.timestamp ?? -Infinity);
    const { size } = this.group.tables.subscribedPatterns;
    if (size === 0 || ageMs <= MIN_INTERVAL_MS) return false;
    if (size !== resolved.size || ageMs > config.settings['group.consumer.regex.refresh.interval.ms']) return true;
    return [...metadata.topicsById.keys()].some((id) => !this.seen.has(id));
  }

  private refresh(): void {
    const { group, news } = this;
    const { sim, metadata } = group.shard.broker;
    const change = new Change(group);
    const names = [...metadata.topics.keys()].sort();
    let [isFirst, differs] = [false, false];
    for (const pattern of group.tables.subscribedPatterns) {
      const compiled = RE2JS.compile(pattern);
      const topics = names.filter((name) => compiled.matches(name));
      const before = group.tables.rows.pattern.get(pattern);
      isFirst ||= !before;
      differs ||= !sameList(before?.topics ?? [], topics);
      change.put('pattern', pattern, { topics, version: 0, timestamp: sim.timestampMs });
    }
    if (differs && isFirst && news) {
      sim.cause = news.cause;
      raiseGroupEpoch(change, news.trigger, () => group.members.get(news.memberId));
    } else if (differs || hasStaleMetadata(group)) raiseGroupEpoch(change, 'metadata-changed', () => undefined);
    if (change.write()) this.seen = new Set(metadata.topicsById.keys());
  }
}
