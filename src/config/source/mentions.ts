// The places in source code that give a setting a value, and the object that each of them fills.
import type { ClientName } from '../../settings/clients';
import type { Site } from '../assemble';
import type { Span, Spelling } from '../block';
import { listItem, ownLines } from '../spans';
import { readText } from '../values';
import type { Code } from './code';
import { evaluate } from './evaluate';

export interface Mention {
  site: Site;
  /** The index of its key. */
  at: number;
  /** The first token of the expression that makes the object, or of the variable that holds it. */
  owner: number;
  /** Whether `owner` is a variable. */
  isVariable: boolean;
  /** What stands before the name and says whose it is, such as `consumer.override`. */
  prefix?: string;
  /** Set where the way it is written tells the client. */
  client?: ClientName;
  /** The application may do anything with it, so it is no client's for certain. */
  isLoose?: boolean;
}

type Place = Pick<Mention, 'owner' | 'isVariable'> & { from: number; to: number; whole?: Span };

function spellingOf(code: Code, from: number, to: number): Spelling | undefined {
  const strings = code.tokens.slice(from, to).filter(({ kind }) => kind === 'string');
  const quote = strings[0] && code.text[strings[0].end - 1];
  // A map of strings takes nothing else.
  const isText = quote !== undefined || /\b(valueOf|[tT]oString|str|Itoa)\b/.test(code.names(from, to));
  if (isText) return quote === "'" ? "'" : '"';
  return code.language === 'python' ? 'python' : 'literal';
}

/** The constants of a value such as `Acks.All` or `[]T{p.A(), p.B()}`, without what qualifies them. */
function symbolsOf(code: Code, from: number, to: number): Site['symbols'] {
  const tokens = code.tokens.slice(from, Math.min(to, from + 40));
  if (to - from > 40 || tokens.some(({ kind, text }) => kind !== 'name' && !/^[.,()[\]{}]$/.test(text)))
    return undefined;
  const qualifies = (at: number): boolean =>
    /^(\.|\{|\(\)\.)/.test(code.word(at + 1) + code.word(at + 2) + code.word(at + 3)) && at + 1 < to;
  return tokens.filter(({ kind }, index) => kind === 'name' && !qualifies(from + index));
}

/** The name that the value at `from` gets, with that value. */
export function siteAt(
  code: Code,
  name: string,
  key: Span,
  naming: Site['naming'],
  { from, to, whole }: Omit<Place, 'owner' | 'isVariable'>,
): Site {
  return {
    ...readText(evaluate(code, from, to)),
    symbols: symbolsOf(code, from, to),
    name,
    written: code.text.slice(key.start, key.end),
    key,
    naming,
    valueAt: code.span(from, to),
    spelling: to > from ? spellingOf(code, from, to) : undefined,
    whole,
  };
}

/** A whole statement, unless its block or its `if` would be left without one. */
function statement(code: Code, first: number, end: number): Span | undefined {
  const last = code.word(end) === ';' ? end + 1 : end;
  const isAlone = code.language === 'python' && first - 1 === code.at(first).parent && !code.at(last).starts;
  const isAll =
    code.at(first).starts && /^(?!if$|else$|for$|return$)\w/.test(code.word(first)) && code.endOf(first) === end;
  return isAll && !isAlone ? ownLines(code.text, code.span(first, last)) : undefined;
}

/** `object.name = value`, `object["name"] = value` and `object.put("name", value)`. `member` follows the object. */
function onObject(code: Code, member: number): Pick<Place, 'owner' | 'isVariable'> {
  if (code.language === 'kotlin' && code.word(member - 1) === 'this') return inBrackets(code, code.scopeOf(member));
  const isCalled = code.at(member - 1).kind !== 'name';
  return isCalled ? { owner: code.at(member).head, isVariable: false } : { owner: member - 1, isVariable: true };
}

/** An item of the literal or the call that opens at `bracket`. */
const inBrackets = (code: Code, bracket: number): Pick<Place, 'owner' | 'isVariable'> => ({
  owner: code.at(bracket).head,
  isVariable: false,
});

/** `name: value` and `name = value`. The key is the tokens from `first` to `last`. */
export function pairAt(code: Code, first: number, last: number): Place | undefined {
  const sign = code.word(last + 1);
  const { parent } = code.at(first);
  const from = last + 2;
  if (!/^(:|=|to)$/.test(sign)) return undefined;
  const to = code.endOf(from);
  if (code.word(first - 1) === '.') {
    const place = onObject(code, first - 1);
    return sign === '=' ? { ...place, from, to, whole: statement(code, code.at(first).head, to) } : undefined;
  }
  const isItem = parent >= 0 && (first - 1 === parent || code.word(first - 1) === ',');
  return isItem
    ? { ...inBrackets(code, parent), from, to, whole: listItem(code.text, code.span(first, to)) }
    : undefined;
}

const SETTER =
  /^(put|putIfAbsent|set|setProperty|SetKey|Set|Add|TryAdd|option|with|config|property|add(Config|Property)|with\w*(Property|Config|Option|Setting|Env)|set\w*(Config|Option))$/;

/** Any of the ways to put a value under a key that is a string or a constant. */
export function entryAt(code: Code, first: number, last: number): Place | undefined {
  const { parent } = code.at(first);
  const [next, opener] = [code.word(last + 1), code.word(parent)];
  if (next === ']' && first - 1 === parent && code.word(last + 2) === '=') {
    const [from, to] = [last + 3, code.endOf(last + 3)];
    const isInitializer = code.at(parent).head === parent;
    if (isInitializer) return { ...inBrackets(code, code.at(parent).parent), from, to };
    return { ...onObject(code, parent), from, to, whole: statement(code, code.at(parent).head, to) };
  }
  if (next !== ',') return next === '=' ? undefined : pairAt(code, first, last);

  const [from, to] = [last + 2, code.endOf(last + 2)];
  const callee = code.callee(parent);
  const name = callee.slice(callee.lastIndexOf(' ') + 1);
  const outer = code.at(parent).parent;
  if (opener === '(' && /Map (of|ofEntries)$/.test(callee)) return { ...inBrackets(code, parent), from, to };
  if (first - 1 !== parent || code.word(to) === ',') return undefined;
  const isPair =
    opener === '('
      ? /^(entry|ConfigEntry|Pair|KeyValuePair|new)$/.test(name)
      : opener === '{' && code.language === 'csharp' && callee === '';
  if (isPair && outer >= 0)
    return {
      ...inBrackets(code, outer),
      from,
      to,
      whole: listItem(code.text, code.span(code.at(parent).head, to + 1)),
    };
  if (opener !== '(' || !SETTER.test(name)) return undefined;
  const whole = statement(code, code.at(parent).head, to + 1);
  if (/^\??\.$/.test(code.word(parent - 2)) && code.word(parent - 3) !== 'this') {
    const isChained = code.word(to + 1) === '.' || code.at(parent - 3).kind !== 'name';
    const { head } = code.at(parent);
    return isChained
      ? { owner: head, isVariable: code.definitionOf(head) !== undefined, from, to }
      : { ...onObject(code, parent - 2), from, to, whole };
  }
  // A bare `put` inside Kotlin's `apply { }` or Java's `{{ }}`.
  const block = code.scopeOf(parent);
  return { ...inBrackets(code, code.word(block - 1) === '{' ? block - 1 : block), from, to, whole };
}
