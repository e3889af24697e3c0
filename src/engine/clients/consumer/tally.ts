import { LIMITS } from '../../../model/limits';

/** Large values are forgotten sooner, or a consumer would hold on to all that retention has freed. */
const MAX_KEPT_CHARACTERS = 64 * 1024 * 1024;

/** What a consumer's application has done, over all its starts. */
export class ConsumerTally {
  count = 0;
  error: string | null = null;
  private characters = 0;
  private readonly values: (string | null)[] = [];

  /** How many values `latest` can give. */
  get kept(): number {
    return Math.min(this.values.length, LIMITS.receivedValues);
  }

  add(value: string | null): void {
    const { values } = this;
    this.count++;
    this.characters += value?.length ?? 0;
    if (values.push(value) < 2 * LIMITS.receivedValues && this.characters < MAX_KEPT_CHARACTERS) return;
    for (const dropped of values.splice(0, values.length >>> 1)) this.characters -= dropped?.length ?? 0;
  }

  latest(count: number): (string | null)[] {
    return this.values.slice(this.values.length - Math.min(count, this.kept));
  }
}
