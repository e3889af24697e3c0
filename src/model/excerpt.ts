/** A stretch of a list that is too long to send whole. */
export interface Excerpt<Item> {
  items: Item[];
  /** How many are left out on either side. */
  before: number;
  after: number;
}

/** At most `limit` neighbours, with the one at `index` as near the middle as the ends allow. */
export function aroundIndex<Item>(list: readonly Item[], index: number, limit: number): Excerpt<Item> {
  const before = Math.max(0, Math.min(index - (limit >> 1), list.length - limit));
  const items = list.slice(before, before + limit);
  return { items, before, after: list.length - before - items.length };
}

export function mapExcerpt<Item, Mapped>(
  excerpt: Excerpt<Item>,
  map: (item: Item, index: number) => Mapped,
): Excerpt<Mapped> {
  return { ...excerpt, items: excerpt.items.map((item, index) => map(item, excerpt.before + index)) };
}
