// The names that clients give their settings: an option in JavaScript, a keyword in Python, a field in Go or C#.
import { type ClientName, nativeSettings } from '../../settings/clients';
import { CLIENT_ROLES } from '../names';
import type { Code } from './code';
import { entryAt, type Mention, pairAt, siteAt } from './mentions';

const has = (client: ClientName, name: string): boolean =>
  CLIENT_ROLES.some((role) => nativeSettings(client, role).has(name));

type Finder = (code: Code, at: number, client: ClientName) => Mention | undefined;

function mention(code: Code, at: number, name: string, client: ClientName, first = at): Mention | undefined {
  const isString = code.at(at).kind === 'string';
  const place = isString ? entryAt(code, at, at) : pairAt(code, first, at);
  if (!place) return undefined;
  const { start, end } = code.span(first, at + 1);
  const key = isString ? { start: start + 1, end: end - 1 } : { start, end };
  // A compiler notices a wrong name in Go and C#.
  const naming = code.language === 'python' || code.language === 'javascript' ? 'native' : 'fixed';
  return { ...place, at, client, site: siteAt(code, name, key, naming, place) };
}

const keyText = (code: Code, at: number): string => code.at(at).value ?? code.word(at);

/** The key that the literal at `bracket` is the value of. */
const keyAbove = (code: Code, bracket: number): string =>
  code.word(bracket - 1) === ':' ? keyText(code, bracket - 2) : '';

const javascript: Finder = (code, at, client) => {
  let literal = code.at(at).parent;
  const isMember = code.word(at - 1) === '.';
  if (!isMember && code.word(literal) !== '{') return undefined;
  const isRetry = !isMember && keyAbove(code, literal) === 'retry';
  const name = `${isRetry ? 'retry.' : ''}${keyText(code, at)}`;
  if (isRetry) literal = code.at(literal).parent;
  const isWrapped = keyAbove(code, literal) === 'kafkaJS';
  const own = isWrapped ? 'confluent-js' : client;
  const call = code.word(code.at(literal).parent) === '(' ? code.callee(code.at(literal).parent) : '';
  const isPassed = !isMember && (isWrapped || /(\bKafka|\b(consumer|producer))$/.test(call));
  if ((name.includes('.') && !isRetry) || name === 'kafkaJS' || name === 'retry') return undefined;
  // `timeout` and `acks` belong to `send`. Any other name in a client's options may be a slip.
  if (name === 'timeout' ? !isWrapped && !/\bsend(Batch)?$/.test(call) : !has(own, name) && !isPassed) return undefined;
  if (/^(number|string|boolean)$/.test(code.word(at + 2))) return undefined;

  const isShorthand =
    !isMember && /^[,}]$/.test(code.word(at + 1)) && /^[,{]$/.test(code.word(at - 1)) && code.at(at).kind === 'name';
  const shorthand = (): Mention => {
    const site = siteAt(code, name, code.span(at, at + 1), 'fixed', { from: at, to: at + 1 });
    return { site: { ...site, spelling: undefined }, at, owner: literal, isVariable: false, client: own };
  };
  // `const { sessionTimeout } = config` sets nothing.
  const isPattern = code.word((code.at(literal).partner ?? 0) + 1) === '=';
  const found = isPattern ? undefined : isShorthand ? shorthand() : mention(code, at, name, own);
  if (!found || isMember) return found;
  return { ...found, owner: code.at(isWrapped ? code.at(literal).parent : literal).head };
};

const python: Finder = (code, at, client) => {
  const name = keyText(code, at);
  const { parent } = code.at(at);
  if (code.word(parent) === '(' && code.word(parent - 2) === 'def') return undefined;
  const isKeyword = code.word(parent) === '(' && code.word(at + 1) === '=';
  if (!isKeyword && code.at(at).kind !== 'string') return undefined;
  const isPassed = isKeyword && /^(AIO)?Kafka(Consumer|Producer)$/.test(code.word(parent - 1));
  const own = isPassed && code.word(parent - 1).startsWith('AIO') ? 'aiokafka' : client;
  return has(own, name) || isPassed ? mention(code, at, name, own) : undefined;
};

/** The longest path of fields that the client knows, such as `Consumer.Group.Session.Timeout`. */
const field: Finder = (code, at, client) => {
  if (code.at(at).kind !== 'name' || !/^[:=]$/.test(code.word(at + 1))) return undefined;
  let found: Mention | undefined;
  for (let first = at, path = code.word(at); at - first < 12; first -= 2, path = `${code.word(first)}.${path}`) {
    if (has(client, path)) found = mention(code, at, path, client, first);
    if (code.word(first - 1) !== '.') break;
  }
  return found;
};

/** `kgo.SessionTimeout(20 * time.Second)`. */
const franzOption: Finder = (code, at, client) => {
  const { partner: to } = code.at(at + 1);
  const name = code.word(at);
  if (code.word(at - 2) !== 'kgo' || code.word(at + 1) !== '(' || to === undefined || !has(client, name))
    return undefined;
  const site = siteAt(code, name, code.span(at, at + 1), 'fixed', { from: at + 2, to });
  const { parent } = code.at(at);
  const isAppended = code.word(parent - 1) === 'append';
  const owner = isAppended ? parent + 1 : at - 3 === parent || code.word(at - 3) === ',' ? code.at(parent).head : at;
  return { site: to === at + 2 ? { ...site, text: 'true' } : site, at, owner, isVariable: isAppended, client };
};

const FINDERS: Partial<Record<ClientName, Finder>> = {
  kafkajs: javascript,
  'confluent-js': javascript,
  'kafka-python': python,
  aiokafka: python,
  sarama: field,
  'kafka-go': field,
  dotnet: field,
  'franz-go': franzOption,
};

export function nativeNameAt(code: Code, at: number, clients: readonly ClientName[]): Mention | undefined {
  for (const client of clients) {
    const found = FINDERS[client]?.(code, at, client);
    if (found) return found;
  }
  return undefined;
}
