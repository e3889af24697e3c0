// Edits for quick fixes, in the spelling of the place that they change.
import type { Edit, Entry, Spelling } from './block';

function spell(spelling: Spelling, value: string | number | boolean): string {
  const inUnits = (seconds: string, ms: string): string =>
    typeof value !== 'number' ? String(value) : value % 1000 === 0 ? `${value / 1000}${seconds}` : `${value}${ms}`;
  switch (spelling) {
    case 'text':
      return String(value);
    case '"':
    case "'":
      return `${spelling}${String(value)}${spelling}`;
    case 'literal':
      return JSON.stringify(value);
    case 'python':
      return typeof value === 'boolean' ? (value ? 'True' : 'False') : JSON.stringify(value);
    case 'spring-duration':
      return inUnits('s', 'ms');
    case 'go-duration':
      return inUnits(' * time.Second', ' * time.Millisecond');
  }
}

/** Gives the entry another value, which is in Kafka's unit. */
export function setValue({ spelling, valueAt, constant }: Entry, value: string | number | boolean): Edit | undefined {
  const [name] = Object.entries(constant?.words ?? {}).find(([, kafkas]) => kafkas === String(value)) ?? [];
  if (constant && name !== undefined && /^[A-Z]/.test(name)) return { ...constant.at, text: name };
  return spelling && { ...valueAt, text: spell(spelling, value) };
}

/** `name` is Kafka's dotted name, or the client's own where the entry's naming is `native`. */
export function rename({ naming, key }: Entry, name: string): Edit | undefined {
  if (naming === 'fixed') return undefined;
  return { ...key, text: naming === 'env' ? name.toUpperCase().replaceAll('.', '_') : name };
}

export function remove({ whole }: Entry): Edit | undefined {
  return whole && { ...whole, text: '' };
}
