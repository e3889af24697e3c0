// Source code as tokens and brackets: enough to find settings, and unmoved by code that is half typed.
import type { Span } from '../block';
import type { Language } from '../formats';

export interface Token extends Span {
  kind: 'name' | 'number' | 'string' | 'mark';
  /** Empty for a string. */
  text: string;
  /** What a string holds. Undefined if it has an escape, or a part that the language fills in. */
  value?: string;
  /** The index of the bracket around it, or -1. A closing bracket has the parent of its opening one. */
  parent: number;
  /** The index of the first token of its expression, which ends at a comma, an assignment or a statement's end. */
  head: number;
  /** For a bracket, the index of the other. One that is never closed ends with the file. */
  partner?: number;
  /** It is the first of a statement. */
  starts?: boolean;
}

const quoted = (quote: string): string => String.raw`${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}?`;
const fenced = (fence: string): string => `${fence}[^]*?(?:${fence}|$)`;
const PLAIN = `${quoted('"')}|${quoted("'")}`;

const STRINGS: Record<Language, string> = {
  java: `${fenced('"""')}|${PLAIN}`,
  kotlin: `${fenced('"""')}|${PLAIN}`,
  javascript: `\`[^\`\\\\]*(?:\\\\[^][^\`\\\\]*)*\`?|${PLAIN}`,
  python: `[rRbBfFuU]{0,2}(?:${fenced('"""')}|${fenced("'''")}|${PLAIN})`,
  go: `${fenced('`')}|${PLAIN}`,
  csharp: `\\\${0,3}${fenced('"""')}|(?:\\$?@|@\\$)"[^"]*(?:""[^"]*)*"?|\\$?(?:${PLAIN})`,
};

function patternOf(language: Language): RegExp {
  const comment =
    language === 'python'
      ? String.raw`#.*|\\\r?\n`
      : String.raw`//.*|/\*[^]*?(?:\*/|$)${language === 'csharp' ? '|#.*' : ''}`;
  const number = String.raw`\d\w*(?:\.\d\w*)?`;
  const mark = String.raw`\.\.\.|:=|[-=]>|[-+*/%|&?!<>=]==?|\*\*|\+\+|--|\?\.|[^]`;
  return new RegExp(String.raw`(\s+)|(${comment})|(${STRINGS[language]})|([A-Za-z_$][\w$]*)|(${number})|${mark}`, 'y');
}

const REGEX_LITERAL = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,80}\]){1,200}\//y;
/** Their commas separate nothing, so they are skipped like a comment. Nested up to three deep. */
const TYPE_ARGUMENTS = new RegExp(
  [1, 2, 3].reduce((inner) => `<(?:[\\w ,.?*[\\]]${inner && '|'}${inner}){0,80}>`, ''),
  'y',
);
const CLOSERS: Partial<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };
/** After one of these another expression begins. */
const SEPARATORS = new Set([',', ';', '=', ':=', ':', '?', '=>', '->', 'return', 'to', 'else']);
/** Brackets deeper than this count as plain marks, which bounds every walk outwards. */
const MAX_DEPTH = 64;

function contentOf(written: string, language: Language): string | undefined {
  const open = written.search(/["'`]/);
  const [prefix, quote, content] = [written.slice(0, open), written.charAt(open), written.slice(open + 1, -1)];
  const fills = /[f$]/i.test(prefix) ? '{' : language === 'kotlin' ? '$' : quote === '`' ? '${' : '\\';
  const isClosed = written.length > open + 1 && written.endsWith(quote);
  return isClosed && !content.includes(quote) && !content.includes('\\') && !content.includes(fills)
    ? content
    : undefined;
}

/** Python's indented blocks get braces of no width, so that every language has the same structure. */
export function tokenize(text: string, language: Language): Token[] {
  const tokens: Token[] = [];
  const pattern = patternOf(language);
  const open: number[] = [];
  const indents: number[] = [];
  const endsAtLineEnd = language !== 'java' && language !== 'csharp';

  function push(kind: Token['kind'], word: string, start: number, end: number, isOnNewLine: boolean): Token {
    const [index, last] = [tokens.length, tokens.at(-1)];
    const token: Token = {
      kind,
      text: word,
      value: undefined,
      start,
      end,
      parent: open.at(-1) ?? -1,
      head: index,
      partner: undefined,
      starts: false,
    };
    tokens.push(token);
    const wanted = kind === 'mark' ? CLOSERS[word] : undefined;
    // A stray closing bracket closes nothing, and a brace also closes what was left open inside it.
    const depth = wanted ? open.findLastIndex((each) => tokens[each]?.text === wanted) : -1;
    if (depth >= 0 && (word === '}' || depth === open.length - 1)) {
      token.partner = open[depth];
      for (const each of open.splice(depth).reverse()) {
        const opener = tokens[each] as Token;
        [opener.partner, token.parent, token.head] = [index, opener.parent, opener.head];
      }
      return token;
    }
    const around = tokens[token.parent];
    const isFirst = !last || index - 1 === token.parent;
    const isInBlock =
      !around ||
      around.text === '{' ||
      (language === 'go' && /^(const|var)$/.test(tokens[token.parent - 1]?.text ?? ''));
    const goesOn =
      (kind === 'mark' && /^[.?:+*/|&{]/.test(word)) ||
      (last?.kind === 'mark' && !/^([)\]}>!]|\+\+|--)$/.test(last.text));
    const isBreak = isOnNewLine && !goesOn && (endsAtLineEnd || last?.text === '}');
    token.starts = isInBlock && (isFirst || last.text === ';' || isBreak);
    if (!isFirst && !token.starts && !SEPARATORS.has(last.text)) token.head = last.head;
    if (kind === 'mark' && '([{'.includes(word) && open.length < MAX_DEPTH) open.push(index);
    return token;
  }

  function indent(start: number): void {
    const width = start - text.lastIndexOf('\n', start) - 1;
    const end = tokens.at(-1)?.end ?? 0;
    if (width > (indents.at(-1) ?? 0) && open.length < MAX_DEPTH) {
      indents.push(width);
      push('mark', '{', end, end, false);
    }
    while (width < (indents.at(-1) ?? 0)) {
      indents.pop();
      push('mark', '}', end, end, false);
    }
  }

  let isOnNewLine = true;
  for (let start = 0; start < text.length; start = pattern.lastIndex) {
    const match = pattern.exec(text);
    if (!match) break;
    const word = match[0];
    if (match[1] !== undefined) isOnNewLine ||= word.includes('\n');
    if (match[1] !== undefined || match[2] !== undefined) continue;
    if (word === '<' && tokens.at(-1)?.end === start) {
      TYPE_ARGUMENTS.lastIndex = start;
      if (TYPE_ARGUMENTS.test(text)) pattern.lastIndex = TYPE_ARGUMENTS.lastIndex;
      if (pattern.lastIndex > start + 1) continue;
    }
    if (language === 'python' && isOnNewLine && open.length === indents.length) indent(start);
    let kind: Token['kind'] = match[3] ? 'string' : match[4] ? 'name' : match[5] ? 'number' : 'mark';
    if (word === '/' && language === 'javascript' && /^([(,=:[!&|?;{]|return|=>)$/.test(tokens.at(-1)?.text ?? '')) {
      REGEX_LITERAL.lastIndex = start;
      if (REGEX_LITERAL.test(text)) [kind, pattern.lastIndex] = ['string', REGEX_LITERAL.lastIndex];
    }
    const token = push(kind, kind === 'string' ? '' : word, start, pattern.lastIndex, isOnNewLine);
    if (match[3]) token.value = contentOf(word, language);
    isOnNewLine = false;
  }
  for (const index of open) (tokens[index] as Token).partner = tokens.length;
  return tokens;
}
