// Finding one's way in tokens: expressions, calls, and what a name stands for.
import type { Span } from '../block';
import type { Language } from '../formats';
import { type Token, tokenize } from './tokens';

/** Where a name gets a value. */
export interface Definition {
  /** The index of the name, and of the value's first token. */
  at: number;
  value: number;
  /** The index of the brace around it, or -1. */
  scope: number;
  isConstant: boolean;
}

const NONE: Token = { kind: 'mark', text: '', start: 0, end: 0, parent: -1, head: -1 };
const CONSTANT = new Set(['const', 'final', 'val', 'readonly']);
const CONDITION = /^(if|else|elif|while|switch|when|try|finally|do|synchronized|lock|case)$/;
/** No declaration or header that matters here is longer. */
const REACH = 120;

export class Code {
  readonly tokens: readonly Token[];
  /** By name, then by scope, in the order of the file. */
  private readonly definitions = new Map<string, Map<number, Definition[]>>();
  private readonly byValue = new Map<number, Definition>();
  /** How often each name is assigned to, changed, or has its address taken. */
  private readonly writes = new Map<string, number>();
  private readonly headers = new Map<number, ReadonlySet<string>>();

  constructor(
    readonly text: string,
    readonly language: Language,
  ) {
    this.tokens = tokenize(text, language);
    this.tokens.forEach(({ kind, text: mark }, at) => {
      if (kind !== 'mark') return;
      if (mark === '=' || mark === ':=') this.define(at);
      else if (/^([-+*/%]=|\+\+|--)$/.test(mark)) this.write(this.word(at - 1));
      else if (mark === '&' && language === 'go') this.write(this.word(at + 1));
    });
  }

  at(index: number): Token {
    return this.tokens[index] ?? NONE;
  }

  word(index: number): string {
    return this.at(index).text;
  }

  /** The index after the last token of the value that starts at `from`. */
  endOf(from: number): number {
    const { parent } = this.at(from);
    let [at, steps] = [from, 0];
    for (let token = this.tokens[at]; token?.parent === parent; token = this.tokens[at]) {
      const isCloser = token.partner !== undefined && token.partner < at;
      if (isCloser || token.text === ',' || token.text === ';' || (token.starts && at > from)) break;
      at = (token.partner ?? at) + 1;
      if (++steps > REACH) break;
    }
    return Math.min(at, this.tokens.length);
  }

  span(from: number, to: number): Span {
    const { start } = this.at(from);
    return to > from
      ? { start, end: this.at(to - 1).end }
      : { start: this.at(from - 1).end, end: this.at(from - 1).end };
  }

  /** The names from `from` to `to` that are not inside brackets there, with spaces between. */
  names(from: number, to: number): string {
    const names = this.tokens.slice(Math.max(0, from, to - REACH), to);
    const { parent } = this.at(from);
    return names.flatMap((token) => (token.kind === 'name' && token.parent === parent ? token.text : [])).join(' ');
  }

  /** What is called or made at a bracket: `new KafkaConsumer` for `new KafkaConsumer<K, V>(`. */
  callee(bracket: number): string {
    return this.names(this.at(bracket).head, bracket);
  }

  /** The first token of the statement, or of the item in a list, that holds this one. */
  statementOf(index: number): number {
    const { parent } = this.at(index);
    let at = index;
    while (!this.at(at).starts && at - 1 > parent && index - at < REACH)
      at = Math.min(at - 1, this.at(at - 1).partner ?? at);
    return at;
  }

  scopeOf(index: number): number {
    let { parent } = this.at(index);
    while (parent >= 0 && this.word(parent) !== '{') parent = this.at(parent).parent;
    return parent;
  }

  /** The names before a block's brace: a function's name and its parameters, or a class's name. */
  header(scope: number): ReadonlySet<string> {
    let names = this.headers.get(scope);
    if (!names) {
      const words = this.tokens
        .slice(this.statementOf(scope), Math.max(0, scope))
        .slice(-REACH)
        .map(({ text }) => text);
      // Kotlin writes a lambda's parameters inside the brace.
      const arrow = this.tokens.slice(scope + 1, scope + 9).findIndex(({ text }) => text === '->');
      const inner = this.language === 'kotlin' ? this.tokens.slice(scope + 1, scope + 1 + Math.max(0, arrow)) : [];
      names = new Set(words.some((word) => CONDITION.test(word)) ? [] : [...words, ...inner.map(({ text }) => text)]);
      this.headers.set(scope, names);
    }
    return names;
  }

  /** The definition in force for the name at `index`. Undefined for a parameter, or a name from elsewhere. */
  definitionOf(index: number): Definition | undefined {
    const name = this.word(index);
    const scopes = this.definitions.get(name);
    for (let scope = this.scopeOf(index), isInner = true; scopes; scope = this.scopeOf(scope), isInner = false) {
      const all = scopes.get(scope) ?? [];
      // A class or a module may define it below the function that uses it.
      const found = lastBefore(all, index) ?? (isInner && this.language !== 'go' ? undefined : all[0]);
      if (found) return found;
      if (scope < 0 || this.header(scope).has(name)) break;
    }
    return undefined;
  }

  /** The member `name` of a class or object `owner` of this file. */
  memberOf(owner: string, name: string): Definition | undefined {
    const scopes = [...(this.definitions.get(name) ?? [])].slice(0, REACH);
    const isOwn = (scope: number): boolean =>
      /^(this|self|cls)$/.test(owner) ? this.isClass(scope) : this.isClass(scope) && this.header(scope).has(owner);
    const found = scopes.flatMap(([scope, all]) => (isOwn(scope) ? all : []));
    return found.length === 1 ? found[0] : undefined;
  }

  /** The definition whose value starts at this token. */
  holderOf(value: number): Definition | undefined {
    return this.byValue.get(value);
  }

  /** Where the value starts, if the name at this index is being defined. */
  valueOf(index: number): number | undefined {
    const definition = this.definitionOf(index);
    return definition?.at === index ? definition.value : undefined;
  }

  /** Whether the name never has another value. A field that is not final may be set from outside. */
  isFixed({ at, scope, isConstant }: Definition): boolean {
    const name = this.word(at);
    if (isConstant) return true;
    const isSettable = this.isClass(scope) && !(this.language === 'python' && name === name.toUpperCase());
    return this.writes.get(name) === 1 && !isSettable;
  }

  private isClass(scope: number): boolean {
    return scope >= 0 && ['class', 'object', 'interface', 'record'].some((word) => this.header(scope).has(word));
  }

  private write(name: string): void {
    this.writes.set(name, (this.writes.get(name) ?? 0) + 1);
  }

  private define(sign: number): void {
    const start = this.statementOf(sign);
    const left = this.tokens
      .slice(start, sign)
      .filter(({ parent }) => parent === this.at(sign).parent)
      .map(({ text }) => text);
    const group = this.language === 'go' ? this.word(this.at(sign).parent - 1) : '';
    const isGoDeclaration =
      this.language === 'go' && [group, left[0]].some((word) => word === 'const' || word === 'var');
    const colon = this.language === 'java' || this.language === 'csharp' ? -1 : left.indexOf(':');
    const name = isGoDeclaration
      ? left.find((word) => word !== 'const' && word !== 'var')
      : colon > 0
        ? left[colon - 1]
        : left.at(-1);
    if (name === undefined || !this.at(start).starts) return;
    const at = start + this.tokens.slice(start, sign).findLastIndex(({ text }) => text === name);
    if (this.at(at).kind !== 'name') return;
    this.write(name);
    const isSeveral = left.includes(',');
    const isMember = this.word(at - 1) === '.' && !/^(this|self)$/.test(this.word(at - 2));
    if (isSeveral) for (const word of left) this.write(word);
    if (isMember) return;
    const scope = this.scopeOf(sign);
    const isConstant = !isSeveral && (group === 'const' || left.some((word) => CONSTANT.has(word)));
    const definition = { at, value: sign + 1, scope, isConstant };
    const scopes = this.definitions.get(name) ?? new Map<number, Definition[]>();
    const all = scopes.get(scope) ?? [];
    all.push(definition);
    this.definitions.set(name, scopes.set(scope, all));
    this.byValue.set(sign + 1, definition);
  }
}

function lastBefore(definitions: readonly Definition[], index: number): Definition | undefined {
  let [low, high] = [0, definitions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((definitions[middle] as Definition).at <= index) low = middle + 1;
    else high = middle;
  }
  return definitions[low - 1];
}
