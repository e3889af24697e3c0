// What to delete to take a setting out of a file.
import type { Span } from './block';

const REST_OF_LINE = /[ \t]*(?:(?:#|\/\/)[^\r\n]*)?(?:\r\n?|\n|$)/y;

/** The lines of `span`, if it has them to itself but for a comment at the end. */
export function ownLines(text: string, span: Span): Span | undefined {
  let { start } = span;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  if (start > 0 && !/[\r\n]/.test(text.charAt(start - 1))) return undefined;
  REST_OF_LINE.lastIndex = span.end;
  return REST_OF_LINE.test(text) ? { start, end: REST_OF_LINE.lastIndex } : undefined;
}

const COMMA = /[ \t]*,[ \t]*/y;

/** An item of a list with commas, and one of the commas beside it. */
export function listItem(text: string, span: Span): Span | undefined {
  COMMA.lastIndex = span.end;
  if (COMMA.test(text)) {
    const item = { start: span.start, end: COMMA.lastIndex };
    return ownLines(text, item) ?? item;
  }
  let start = span.start - 1;
  while (/\s/.test(text.charAt(start))) start--;
  // The line before may end in a comment, and the comma be part of that.
  const isCommented = /#|\/\//.test(
    text
      .slice(Math.max(0, start - 200), start)
      .split('\n')
      .at(-1) ?? '',
  );
  return text[start] === ',' && !isCommented ? { start, end: span.end } : undefined;
}
