// Properties, YAML, JSON and environment variables all come down to paths with values.
import type { Site } from '../assemble';
import type { Entry } from '../block';
import { dotted } from '../names';
import { readText } from '../values';

/** No setting has a longer path, and the bound keeps the work on each key constant. */
export const MAX_PATH = 300;

export interface Leaf extends Pick<Entry, 'key' | 'valueAt' | 'spelling' | 'whole'> {
  /** The keys above it, each followed by a dot. An item of a list has its index. */
  parent: string;
  /** The key as the format reads it. */
  name: string;
  /** Undefined for a value that is missing, or that readers of the format disagree on. */
  text: string | undefined;
}

export interface Fault {
  offset: number;
  message: string;
}

/** One document, or the environment of one container. */
export interface Sheet {
  leaves: Leaf[];
  /** Its keys are the names of environment variables. */
  isEnv?: boolean;
  /** More may come from elsewhere: an `env_file`, a template's condition. */
  open?: boolean;
  /** The first place where the text is not of its format. What could be made out is read all the same. */
  fault?: Fault;
  /** Of the container. */
  label?: string;
  image?: string;
  hasCommand?: boolean;
  /** The file inside this one that it is part of. */
  file?: { name: string };
}

export const isEnvName = (name: string): boolean => /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name);

/** With dots. Spring's `a[b.c]` is `a.b.c`; in a variable's name `__` is an underscore and `___` a hyphen. */
export function pathOf({ parent, name }: Leaf): string {
  if (!isEnvName(name)) return parent + name.replace(/^\[|\]/g, '').replace(/\.?\[/g, '.');
  return parent + name.toLowerCase().replace(/_{1,3}/g, ({ length }) => '._-'.charAt(length - 1));
}

/** The site of a leaf whose path ends in some spelling of `name`. `tail` is that end, if it is spelt otherwise. */
export function siteOf(leaf: Leaf, name: string, tail = name): Site {
  const { key, valueAt, spelling, whole } = leaf;
  const site = { ...readText(leaf.text), name, start: key.start, valueAt, spelling, whole };
  const own = leaf.name.replace(/\]$/, '');
  const written = own.slice(-tail.length);
  // An escape in the key, or a name that spans several levels, leaves no one place to write another name.
  const isInKey = key.end - key.start === leaf.name.length && dotted(written) === dotted(tail);
  if (!isInKey) return { ...site, written: leaf.name, key, naming: 'fixed' };
  const end = key.start + own.length;
  const naming = isEnvName(leaf.name) ? 'env' : written === name ? 'dotted' : 'fixed';
  return { ...site, written, key: { start: end - written.length, end }, naming };
}

/** The sheet of a text that starts at offset `by` of the file. */
export function shifted(sheet: Sheet, by: number): Sheet {
  if (by === 0) return sheet;
  const move = ({ start, end }: Leaf['key']): Leaf['key'] => ({ start: start + by, end: end + by });
  const leaves = sheet.leaves.map((leaf) => ({
    ...leaf,
    key: move(leaf.key),
    valueAt: move(leaf.valueAt),
    whole: leaf.whole && move(leaf.whole),
  }));
  return { ...sheet, leaves, fault: sheet.fault && { ...sheet.fault, offset: sheet.fault.offset + by } };
}
