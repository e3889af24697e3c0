/**
 * An unquoted YAML scalar that would change on its way through a number or a boolean, such as `007` or `1.50`.
 * A field that takes text uses `source`; one that takes a number uses `value`.
 */
export class Literal {
  constructor(
    readonly value: number | boolean,
    readonly source: string,
  ) {}
}

export const plainValue = (value: unknown): unknown => (value instanceof Literal ? value.value : value);

/** Also takes a whole number in quotes, which tools that write YAML or JSON often give. */
export function numberOf(input: unknown): number | undefined {
  const value = typeof input === 'string' && /^-?\d+$/.test(input) ? Number(input) : plainValue(input);
  return typeof value === 'number' && !Number.isNaN(value) ? value : undefined;
}

/** The text of a scalar; undefined for null, lists and maps. */
export function textOf(value: unknown): string | undefined {
  if (value instanceof Literal) return value.source;
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Literal);
}
