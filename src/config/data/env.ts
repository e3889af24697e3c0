import { ownLines } from '../spans';
import type { Leaf, Sheet } from './leaf';

/** A quoted value may run over several lines, and what is inside it sets nothing. */
const ASSIGNMENT =
  /^([ \t]*(?:export[ \t]+)?)([A-Za-z_][\w.-]{0,299})([ \t]*[=:][ \t]*)(?:"([^"\\]*(?:\\[^][^"\\]*)*)"|'([^']*)'|([^\r\n]*))/gm;

export function readEnv(text: string): Sheet[] {
  const leaves = [...text.matchAll(ASSIGNMENT)].map((match): Leaf => {
    const [all, indent = '', name = '', separator = '', doubled, single, bare = ''] = match;
    const quoted = doubled ?? single;
    const value = quoted ?? (bare.split(/(?:^|\s)#/, 1)[0] ?? '').trimEnd();
    const start = match.index + indent.length;
    const valueStart = start + name.length + separator.length + (quoted === undefined ? 0 : 1);
    return {
      parent: '',
      name: name.includes('.') ? name : name.toUpperCase(),
      key: { start, end: start + name.length },
      text: value === '' ? undefined : value,
      valueAt: { start: valueStart, end: valueStart + value.length },
      spelling: 'text',
      whole: ownLines(text, { start: match.index, end: match.index + all.length }),
    };
  });
  return [{ leaves, isEnv: true, open: true }];
}
