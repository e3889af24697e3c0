import type { OffsetCommitValue } from '../../protocol';
import { getOrCreate } from '../collections';

export interface Commit {
  readonly topic: string;
  readonly partition: number;
  readonly value: OffsetCommitValue;
}

class CommitMap {
  private readonly topics = new Map<string, Map<number, Commit>>();

  get isEmpty(): boolean {
    return this.topics.size === 0;
  }

  get(topic: string, partition: number): Commit | undefined {
    return this.topics.get(topic)?.get(partition);
  }

  set(commit: Commit): void {
    getOrCreate(this.topics, commit.topic, () => new Map()).set(commit.partition, commit);
  }

  delete(topic: string, partition: number): void {
    const partitions = this.topics.get(topic);
    partitions?.delete(partition);
    if (partitions?.size === 0) this.topics.delete(topic);
  }

  all(): Commit[] {
    return [...this.topics.values()].flatMap((partitions) => [...partitions.values()]);
  }
}

/** A group's offsets. A commit is pending from its append until the ISR has it, and only then visible. */
export class Offsets {
  readonly committed = new CommitMap();
  readonly pending = new CommitMap();

  get isEmpty(): boolean {
    return this.committed.isEmpty && this.pending.isEmpty;
  }

  /** Writes end in log order, so the last to succeed is the newest. */
  finish(commit: Commit, stored: boolean): void {
    const latest = this.pending.get(commit.topic, commit.partition);
    if (stored && latest) this.committed.set(commit);
    if (latest === commit) this.pending.delete(commit.topic, commit.partition);
  }

  delete(topic: string, partition: number): void {
    this.committed.delete(topic, partition);
    this.pending.delete(topic, partition);
  }
}
