// Works out an expression that is made of literals, units and the file's own constants. Anything else is unknown.
import type { Code, Definition } from './code';

/** A length of time is held in `ms` until it is asked for in a unit. In Go it is a number, of nanoseconds. */
type Value = string | boolean | { number: number; isInt?: boolean } | { ms: number };

const UNIT_MS = new Map(
  Object.entries({ nano: 1e-6, micro: 1e-3, milli: 1, second: 1000, minute: 60_000, hour: 3_600_000, day: 86_400_000 }),
);
const unitMs = (name: string): number | undefined =>
  UNIT_MS.get(
    /^(nano|micro|milli)(?:s|seconds?)$|^(second|minute|hour|day)s?$/.exec(name.toLowerCase())?.slice(1).join('') ?? '',
  );

const INT_MAX = 2 ** 31 - 1;
const CONSTANTS = new Map<string, Value>([
  ...['true', 'True', 'Boolean.TRUE'].map((name) => [name, true] as const),
  ...['false', 'False', 'Boolean.FALSE'].map((name) => [name, false] as const),
  ...['Integer.MAX_VALUE', 'Int.MAX_VALUE', 'int.MaxValue', 'Int32.MaxValue', 'math.MaxInt32'].map(
    (name) => [name, { number: INT_MAX, isInt: true }] as const,
  ),
  ...['Long.MAX_VALUE', 'long.MaxValue'].map((name) => [name, '9223372036854775807'] as const),
]);

const TO_TEXT = /^(String(\.valueOf)?|(Integer|Long|Boolean)\.toString|str|strconv\.Itoa|Convert\.ToString)$/;
const TO_NUMBER =
  /^(u?int\d*|Number|parseInt|(Integer|Long)\.(valueOf|parseInt|parseLong)|Math\.toIntExact|time\.Duration|int\.Parse)$/;

function textOf(value: Value | undefined): string | undefined {
  if (typeof value !== 'object') return value?.toString();
  return 'number' in value && Number.isFinite(value.number) && Math.abs(value.number) < 1e21
    ? String(value.number)
    : undefined;
}

function numberOf(value: Value | undefined): number | undefined {
  return typeof value === 'object' && 'number' in value ? value.number : undefined;
}

const numeric = (number: number | undefined): Value | undefined =>
  number === undefined || Number.isNaN(number) ? undefined : { number };

/** Constants may refer to each other in a circle, or each twice to the one before. */
const MAX_STEPS = 400;

class Evaluator {
  private at = 0;
  private steps = 0;

  constructor(private readonly code: Code) {}

  whole(from: number, to: number): Value | undefined {
    const resume = this.at;
    this.at = from;
    const value = this.sum(to);
    const isAll = this.at === to || (this.code.word(this.at) === 'as' && this.at + 2 === to);
    this.at = resume;
    return isAll ? value : undefined;
  }

  private sum(to: number): Value | undefined {
    return this.chain(['+', '-'], to, () => this.chain(['*', '/'], to, () => this.operand(to)));
  }

  private chain(signs: string[], to: number, next: () => Value | undefined): Value | undefined {
    let left = next();
    while (left !== undefined && this.at < to && signs.includes(this.code.word(this.at))) {
      const sign = this.code.word(this.at++);
      left = this.combine(left, sign, next());
    }
    return left;
  }

  private combine(left: Value, sign: string, right: Value | undefined): Value | undefined {
    if (sign === '+' && (typeof left === 'string' || typeof right === 'string')) {
      const [a, b] = [textOf(left), textOf(right)];
      return a === undefined || b === undefined || a.length + b.length > 1000 ? undefined : a + b;
    }
    const [a, b] = [numberOf(left), numberOf(right)];
    if (a === undefined || b === undefined) return undefined;
    const number = sign === '+' ? a + b : sign === '-' ? a - b : sign === '*' ? a * b : a / b;
    const isInt = [left, right].every((value) => typeof value === 'object' && 'isInt' in value && value.isInt);
    // Languages round a quotient differently, and a 32-bit product wraps around.
    if ((sign === '/' && !Number.isInteger(number)) || (isInt && Math.abs(number) > INT_MAX)) return undefined;
    return { number, isInt };
  }

  private operand(to: number): Value | undefined {
    const { code } = this;
    if (this.at >= to || ++this.steps > MAX_STEPS) return undefined;
    const from = this.at++;
    const { kind, text, value, partner = to } = code.at(from);
    if (text === '-') return this.combine({ number: 0, isInt: true }, '-', this.operand(to));
    if (text === '(') {
      this.at = partner + 1;
      const isCast = partner === from + 2 && /^(int|long|short|Integer|Long|Object|object)$/.test(code.word(from + 1));
      return isCast ? this.operand(to) : this.members(this.whole(from + 1, partner), to);
    }
    if (kind === 'string') return this.members(value, to);
    if (kind === 'number') return this.members(this.literal(text), to);
    return kind === 'name' ? this.members(this.named(from, to), to) : undefined;
  }

  private literal(written: string): Value | undefined {
    const [, digits, suffix] =
      /^(0x[\da-f]+|0|[1-9]\d*|\d+\.\d+|[\d.]+e\d+)([lfdmun]*)$/i.exec(written.replaceAll('_', '')) ?? [];
    const number = Number(digits);
    if (!Number.isSafeInteger(Math.trunc(number))) return undefined;
    const hasInts = ['java', 'kotlin', 'csharp'].includes(this.code.language);
    return { number, isInt: hasInts && suffix === '' && /^\d+$/.test(digits ?? '') && number <= INT_MAX };
  }

  /** The value in the brackets at the cursor, which moves past them. */
  private argument(): Value | undefined {
    const from = this.at;
    const { partner = from } = this.code.at(from);
    this.at = partner + 1;
    return this.whole(from + 1, partner);
  }

  private named(from: number, to: number): Value | undefined {
    const { code } = this;
    // The shortest dotted name that means something; what follows it are its members.
    for (let path = code.word(from); this.at - from < 12; path += `.${code.word(this.at + 1)}`, this.at += 2) {
      const isCall = this.at < to && code.word(this.at) === '(';
      if (isCall) return this.call(path);
      const [owner = '', member = ''] = path.split('.').slice(-2);
      const goUnit = code.language === 'go' && owner === 'time' ? unitMs(member) : undefined;
      const known = CONSTANTS.get(path) ?? numeric(goUnit && Math.round(goUnit * 1e6));
      if (known !== undefined) return known;
      const definition = member === '' ? code.definitionOf(from) : code.memberOf(owner, member);
      if (definition) return this.constant(definition);
      if (this.at >= to || code.word(this.at) !== '.') break;
    }
    return undefined;
  }

  private constant(definition: Definition): Value | undefined {
    const { code } = this;
    return code.isFixed(definition) ? this.whole(definition.value, code.endOf(definition.value)) : undefined;
  }

  private call(path: string): Value | undefined {
    const { code } = this;
    if (/^(datetime\.)?timedelta$/.test(path) && code.word(this.at + 2) === '=') {
      const { partner = 0 } = code.at(this.at);
      const ms = Number(unitMs(code.word(this.at + 1))) * Number(numberOf(this.whole(this.at + 3, partner)));
      this.at = partner + 1;
      return { ms };
    }
    const argument = this.argument();
    if (TO_TEXT.test(path)) return textOf(argument);
    if (TO_NUMBER.test(path))
      return /^-?\d+$/.test(textOf(argument) ?? '') ? numeric(Number(textOf(argument))) : undefined;
    const [, made] = /(?:Duration\.of|TimeSpan\.From)(\w+)$/.exec(path) ?? [];
    const [, converted] = /(?:^|\.)([A-Z]+)\.toMillis$/.exec(path) ?? [];
    const ms = Number(unitMs(made ?? converted ?? '')) * Number(numberOf(argument));
    return made === undefined ? numeric(ms) : { ms };
  }

  /** `.toString()`, `.toMillis()`, `.TotalMilliseconds`, `.seconds.inWholeMilliseconds` and their like. */
  private members(start: Value | undefined, to: number): Value | undefined {
    const { code } = this;
    let value = start;
    while (value !== undefined && this.at < to && code.word(this.at) === '.') {
      const member = code.word(this.at + 1);
      this.at += code.word(this.at + 2) === '(' && code.word(this.at + 3) === ')' ? 4 : 2;
      const asked = unitMs(member.replace(/^(total_|to|Total|inWhole)/, '')) ?? NaN;
      const number = numberOf(value);
      if (/^[tT]oString$/.test(member)) value = textOf(value);
      else if (typeof value === 'object' && 'ms' in value)
        value = /^(to|Total|inWhole)/.test(member) ? numeric(value.ms / asked) : undefined;
      else if (number === undefined) value = undefined;
      else if (/^(toInt|toLong|intValue|longValue)$/.test(member)) value = { number };
      else value = code.language === 'go' ? numeric(number / 1e6 / asked) : { ms: number * asked };
    }
    return value;
  }
}

/** The value of the tokens from `from` up to `to`, as Kafka would read it in a properties file. */
export const evaluate = (code: Code, from: number, to: number): string | undefined =>
  textOf(new Evaluator(code).whole(from, to));
