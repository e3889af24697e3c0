import { explain as explainSetting, type Explanation } from '../../settings/explanation';
import type { Block, Entry } from '../block';
import { brokerOf, contextOf } from './context';

export type { Explanation };

/** One explanation for each role of the block that has the setting. Empty if there is nothing to say. */
export function explain(block: Block, entry: Entry): Explanation[] {
  // An entry that another replaces is explained with its own value.
  const others = block.entries.filter(({ name }) => name !== entry.name);
  const own = block.entries.includes(entry) ? block : { ...block, entries: [...others, entry] };
  return block.roles.flatMap((role) => {
    const context = contextOf(own, role);
    const name = context.nameOf(entry);
    return (name === undefined ? undefined : explainSetting(role, name, { ...context, broker: brokerOf(block) })) ?? [];
  });
}
