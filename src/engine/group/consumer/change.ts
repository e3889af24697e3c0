import { ErrorCode } from '../../../protocol';
import type { Entry } from '../../broker/internal-topic';
import type { ConsumerGroup } from './group';
import { rowEntry } from './records';
import type { Kind, Row, Values } from './tables';

/**
 * What one request or timer does to a consumer group. Each row counts at once, so that the next step sees it. The rows
 * go into the log as one batch, and all are undone if the log refuses that. Timers and events wait until it has not.
 */
export class Change {
  private readonly entries: Entry[] = [];
  private readonly undo: Row[] = [];
  private readonly effects: (() => void)[] = [];
  private refusal: number = ErrorCode.NONE;

  constructor(readonly group: ConsumerGroup) {}

  put<K extends Kind>(kind: K, name: string, value: Values[K] | undefined): void {
    const row = { kind, name, value };
    this.undo.push(this.group.tables.apply(row));
    this.entries.push(rowEntry(this.group.id, row));
  }

  /** Adds records that the tables need not follow, as when the group changes its protocol. */
  append(entries: readonly Entry[]): void {
    for (const entry of entries) this.entries.push(entry);
  }

  afterwards(effect: () => void): void {
    this.effects.push(effect);
  }

  abandon(): void {
    for (const row of this.undo.splice(0).reverse()) this.group.tables.apply(row);
  }

  /** Gives whether the leader's log took it. */
  write(): boolean {
    const { group, entries } = this;
    this.refusal = group.shard.tryAppend(entries);
    if (this.refusal !== ErrorCode.NONE) {
      this.abandon();
      return false;
    }
    for (const effect of this.effects) effect();
    if (entries.length > 0) group.shard.broker.world.groupWatch.consumer.changed(group);
    return true;
  }

  /** Writes, and gives the error code once the ISR has this change and all before it. */
  commit(done: (errorCode: number) => void): void {
    if (this.write()) this.group.shard.whenStored(done);
    else done(this.refusal);
  }
}
