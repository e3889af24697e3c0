// What is wrong with a block of settings, and what each of them means.
import type { Block, Finding } from '../block';
import { conflictFindings } from './conflicts';
import { nameFindings } from './names';
import { valueFindings } from './values';

export { explain, type Explanation } from './explain';
export { canTry } from './trial';

/** What Kafka would refuse, or is surely a mistake, whichever client and version the file may be for. */
export function check(block: Block): Finding[] {
  return [...nameFindings(block), ...valueFindings(block), ...conflictFindings(block)];
}
