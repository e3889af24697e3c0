// Finds a setting's name at the end of a key, however an application has spelt it.
import type { Site } from '../assemble';
import { siteOf } from '../data/leaf';
import { dotted, isKnown, splitName } from '../names';
import { durationOf, isWhole } from '../values';
import type { Item } from './dialect';

export interface Found {
  item: Item;
  /** What comes before the name, dotted. */
  prefix: string;
  name: string;
  /** The end of the path that stands for the name. */
  tail: string;
  /** A time is also found under its name less the unit. */
  lacksUnit: boolean;
  /** It is spelt just as Kafka spells it. */
  isVerbatim: boolean;
}

function tailOf(path: string, name: string): string {
  let letters = name.replace(/[^a-z\d]/g, '').length;
  let at = path.length;
  while (letters > 0 && at > 0) if (/[A-Za-z\d]/.test(path.charAt(--at))) letters--;
  return path.slice(at);
}

export function findName(item: Item): Found | undefined {
  const path = dotted(item.path);
  const exact = splitName(path);
  const timed = splitName(`${path}.ms`, (name) => isKnown(name) && /\..*\.|^linger/.test(name));
  const lacksUnit = timed !== undefined && (!exact || timed.prefix.length < exact.prefix.length);
  const split = lacksUnit ? timed : exact;
  if (!split) return undefined;
  const tail = tailOf(item.path, lacksUnit ? split.name.slice(0, -3) : split.name);
  return { item, ...split, tail, lacksUnit, isVerbatim: tail === split.name && !item.sheet.isEnv };
}

export function siteFor({ item, name, tail, lacksUnit }: Found): Site {
  const site = siteOf(item.leaf, name, tail);
  if (!lacksUnit) return site;
  const ms = (text = ''): string | undefined => durationOf(text)?.toString();
  const unitless = site.text !== undefined && isWhole(site.text) ? site.text : undefined;
  const spelling = site.spelling === 'text' ? 'spring-duration' : undefined;
  return { ...site, naming: 'fixed', text: ms(site.text), fallback: ms(site.fallback), unitless, spelling };
}
