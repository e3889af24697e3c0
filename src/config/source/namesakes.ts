// Variables, fields and setters of the application that are named after a timer, such as `KAFKA_SESSION_TIMEOUT_MS`.
import { dotted, isKnown, isTelling, splitName } from '../names';
import type { Code } from './code';
import { entryAt, type Mention, pairAt, siteAt } from './mentions';

const OWNED = /(^|\.)(kafka|consumer|producer)(\.(default|config|cfg|properties))?$/;
const UNMISTAKABLE = /^(session|heartbeat|delivery|auto\.commit|fetch|max\.block|statistics)\./;

function valueAfter(code: Code, at: number, isSetter: boolean): { from: number; to: number } | undefined {
  const { partner = at, text: bracket } = code.at(at + 1);
  if (isSetter) return code.word(at - 1) === '.' && bracket === '(' ? { from: at + 2, to: partner } : undefined;
  // C# writes a property's first value after its accessors.
  const from = bracket === '{' && code.word(partner + 1) === '=' ? partner + 2 : code.valueOf(at);
  if (from !== undefined) return { from, to: code.endOf(from) };
  const pair = pairAt(code, at, at);
  const isType =
    pair && /^(number|int|Int|Long|str|float)$/.test(code.word(pair.from)) && code.word(pair.from + 1) !== '(';
  if (!isType) return pair;
  return code.word(pair.from + 1) === '=' ? { from: pair.from + 2, to: pair.to } : undefined;
}

/** A string that names a timer to look up, with or without a default: `"${kafka.linger-ms:5}"`. */
function placeholderAt(code: Code, at: number): Mention | undefined {
  const { start, end } = code.at(at);
  const [, written, fallback] =
    /^"\\?\$\{([\w.-]+ms)(?::(\d+))?\}"$/i.exec(code.text.slice(start, Math.min(end, start + 150))) ?? [];
  const split = written === undefined ? undefined : splitName(dotted(written));
  if (!split || !OWNED.test(split.prefix)) return undefined;
  const site = { ...siteAt(code, split.name, { start, end }, 'fixed', { from: at + 1, to: at + 1 }), fallback };
  return { site, at, owner: at, isVariable: false, isLoose: true, prefix: split.prefix };
}

export function namesakeAt(code: Code, at: number): Mention | undefined {
  const isString = code.at(at).kind === 'string';
  const placeholder = isString ? placeholderAt(code, at) : undefined;
  if (placeholder) return placeholder;
  const word = code.at(at).value ?? code.word(at);
  if (word.length > 80 || !/(?:[a-z]Ms|_ms|_MS)$/.test(word)) return undefined;
  const split = splitName(dotted(word), isKnown);
  if (!split) return undefined;
  const { name, prefix } = split;
  const isSetter = /^(with|set)$/.test(prefix);
  const isBare = isSetter || prefix === '' || prefix === 'default';
  if (!OWNED.test(prefix) && !(isBare && (isTelling(name) || UNMISTAKABLE.test(name)))) return undefined;
  const place = isString ? (entryAt(code, at, at) ?? { from: at + 1, to: at + 1 }) : valueAfter(code, at, isSetter);
  return (
    place && {
      site: siteAt(code, name, code.span(at, at + 1), 'fixed', place),
      at,
      owner: at,
      isVariable: false,
      isLoose: true,
      prefix,
    }
  );
}
