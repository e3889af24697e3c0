/** Sends the items in requests of a bounded size, one after the other, and joins the results. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  size: number,
  read: (batch: Item[]) => Promise<readonly Result[]>,
): Promise<Result[]> {
  const results: (readonly Result[])[] = [];
  for (let at = 0; at < items.length; at += size) results.push(await read(items.slice(at, at + size)));
  return results.flat();
}
