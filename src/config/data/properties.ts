import { Comment, Pair, parseLines } from 'dot-properties';
import { ownLines } from '../spans';
import { type Leaf, MAX_PATH, type Sheet } from './leaf';

export function readProperties(text: string): Sheet[] {
  const documents: Leaf[][] = [[]];
  // Spring starts another document at `#---`. To everyone else that is a comment.
  const hasDocuments = /^spring\./m.test(text);
  for (const node of parseLines(text, true)) {
    if (hasDocuments && node instanceof Comment && /^[#!]---\s*$/.test(node.comment)) documents.push([]);
    if (!(node instanceof Pair) || node.key.length > MAX_PATH) continue;
    const [start, keyEnd, valueStart, end] = (node as Required<Pair>).range;
    documents.at(-1)?.push({
      parent: '',
      name: node.key,
      key: { start, end: keyEnd },
      // Without a separator, the line is still being typed.
      text: valueStart > keyEnd && node.value !== '' ? node.value.trimEnd() : undefined,
      valueAt: { start: valueStart, end: valueStart + text.slice(valueStart, end).trimEnd().length },
      spelling: 'text',
      whole: ownLines(text, { start, end }),
    });
  }
  return documents.map((leaves) => ({ leaves }));
}
