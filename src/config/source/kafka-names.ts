// Kafka's dotted names in source code: as strings, as Java's constants, and with their values in an annotation.
import { dotted, isKnown, isTime, REPLICATION_FACTOR, splitName } from '../names';
import { readText } from '../values';
import type { Code } from './code';
import { evaluate } from './evaluate';
import { entryAt, type Mention, siteAt } from './mentions';

const PREFIX =
  /^(kafka|properties|(main\.)?consumer|producer|(consumer|producer)\.override|kafka\.(consumer|producer))$/;

/** Most constants are the name in capitals. Some leave off its unit, or add `CLASS`. */
function nameOfConstant(code: Code, at: number): string | undefined {
  const word = code.word(at);
  // The broker's own constants were methods until Kafka 3.8.
  if (word.endsWith('Prop') && word.length < 80)
    return [dotted(word.slice(0, -4)).replace(/^zk\./, 'zookeeper.')].find(isKnown);
  if (!/^[A-Z][A-Z_]{3,80}$/.test(word)) return undefined;
  const isQualified = code.word(at - 1) === '.';
  const isKafkas = isQualified
    ? /^((Consumer|Producer|AdminClient|Streams|Topic|Kafka|Server\w*|Replication|GroupCoordinator)Configs?|CommonClientConfigs)$/.test(
        code.word(at - 2),
      )
    : /_CONFIG$|^MAX_IN_FLIGHT_REQUESTS/.test(word) && !code.definitionOf(at);
  if (!isKafkas) return undefined;
  const name = dotted(word.replace(/_CONFIG$/, ''));
  return (
    [`${name}.ms`, `${name}.bytes`, name.replace(/\.class$/, '')].find((each) => !isKnown(name) && isKnown(each)) ??
    name
  );
}

const ASSIGNOR = /^(Range|RoundRobin|Sticky|CooperativeSticky)Assignor$/;
const ENUM = /^(GroupProtocol|IsolationLevel|OffsetResetStrategy)$/;
/** What turns a class or an enum constant into text, or puts it in a list. */
const WRAPPING =
  /^(class|java|name|get(Canonical)?Name|toString|(toL|l)ower[cC]ase|Locale|ROOT|List|of|listOf|Arrays|asList|Collections|singletonList)$/;

/** A value that is made of Kafka's own classes or enum constants. */
function ownTypesIn(code: Code, from: number, to: number): string | undefined {
  const tokens = code.tokens.slice(from, Math.min(to, from + 40));
  const names = tokens
    .filter(({ kind, text }) => (kind === 'mark' ? text === '?' : !WRAPPING.test(text)))
    .map(({ text }) => text);
  if (names.length === 2 && ENUM.test(names[0] ?? '')) return names[1]?.toLowerCase();
  const areAssignors = names.length > 0 && names.every((name) => ASSIGNOR.test(name));
  return areAssignors ? names.map((name) => `org.apache.kafka.clients.consumer.${name}`).join() : undefined;
}

/** Spring's `TopicBuilder.name("t").replicas(3)`. */
function replicasAt(code: Code, at: number): Mention | undefined {
  const [{ head }, { partner: to }] = [code.at(at), code.at(at + 1)];
  if (code.word(at) !== 'replicas' || code.word(head) !== 'TopicBuilder' || to === undefined) return undefined;
  const site = siteAt(code, REPLICATION_FACTOR, code.span(at, at + 1), 'fixed', { from: at + 2, to });
  return { site: { ...site, setting: { name: REPLICATION_FACTOR } }, at, owner: head, isVariable: false };
}

function annotationAround(code: Code, at: number): number | undefined {
  const { parent } = code.at(at);
  return [parent, code.at(parent).parent].find((each) => code.word(each) === '(' && code.word(each - 2) === '@');
}

/** `"name:value"` or `NAME + "=value"` in an annotation such as `@KafkaListener`. */
function inAnnotation(code: Code, at: number, constant: string | undefined): Mention | undefined {
  const annotation = annotationAround(code, at);
  const literal = constant === undefined ? at : code.word(at + 1) === '+' ? at + 2 : undefined;
  if (annotation === undefined || literal === undefined || code.at(literal).kind !== 'string') return undefined;
  const { start, end, value: content } = code.at(literal);
  const [, written = '', sign, rest = ''] =
    /^([\w.-]*)(\s*[:=]\s*)(.*)$/.exec(code.text.slice(start + 1, end - 1)) ?? [];
  if (sign === undefined || (written === '') === (constant === undefined)) return undefined;
  const to = code.endOf(at);
  const isWhole = to === literal + 1 && content !== undefined;
  const text = isWhole
    ? rest.trim()
    : rest === '' && code.word(literal + 1) === '+'
      ? evaluate(code, literal + 2, to)
      : undefined;
  const key = constant === undefined ? { start: start + 1, end: start + 1 + written.length } : code.span(at, at + 1);
  const site = {
    ...readText(text ?? (rest.startsWith('${') ? rest : undefined)),
    name: constant ?? written,
    written: constant === undefined ? written : code.word(at),
    key,
    naming: constant === undefined ? 'dotted' : 'fixed',
    valueAt: { start: end - 1 - rest.length, end: isWhole ? end - 1 : code.at(to - 1).end },
    spelling: isWhole ? 'text' : undefined,
  } as const;
  return { site, at, owner: annotation, isVariable: false, client: 'spring-kafka' };
}

export function kafkaNameAt(code: Code, at: number): Mention | undefined {
  const { kind, value, start, end } = code.at(at);
  const isJvm = code.language === 'java' || code.language === 'kotlin';
  const constant = kind === 'name' && isJvm ? nameOfConstant(code, at) : undefined;
  if (kind !== 'string' && constant === undefined) return replicasAt(code, at);
  const annotated = isJvm ? inAnnotation(code, at, constant) : undefined;
  if (annotated) return annotated;
  if (constant === undefined && !/^[a-z][\w.-]{2,120}$/i.test(value ?? '')) return undefined;

  const written = constant ?? value ?? '';
  const split = splitName(written);
  let { prefix, name } = split && PREFIX.test(split.prefix) ? split : { prefix: '', name: written };
  const key = constant === undefined ? { start: end - 1 - name.length, end: end - 1 } : { start, end };
  let [first, last] = [
    constant === undefined ? at : Math.max(code.at(at).head, at - 20),
    code.word(at + 1) + code.word(at + 2) === '()' ? at + 2 : at,
  ];
  const wrapper =
    code.word(at + 1) === ')' && /(consumer|producer|topic|admin)\w*Prefix$/i.exec(code.callee(code.at(at).parent));
  if (wrapper) [prefix, first, last] = [dotted(wrapper[1] ?? ''), code.at(at + 1).head, at + 1];
  // `StreamsConfig.PRODUCER_PREFIX + NAME` and the like.
  if (code.tokens.slice(first, at).some(({ text }) => text === '+'))
    prefix = dotted(/consumer|producer|topic/i.exec(code.text.slice(code.at(first).start, start))?.[0] ?? 'other');
  name = constant ?? name;

  const naming = constant === undefined ? 'dotted' : 'fixed';
  const place = entryAt(code, first, last);
  if (place) {
    const site = { ...siteAt(code, name, key, naming, place), start: code.at(first).start };
    const text = isJvm && site.text === undefined ? ownTypesIn(code, place.from, place.to) : undefined;
    return { ...place, at, prefix, site: text === undefined ? site : { ...site, text, spelling: undefined } };
  }
  if (!isTime(name) || !isKnown(name) || /^import$/.test(code.word(code.at(at).head))) return undefined;
  // A timer that is read, or named for use elsewhere, is still worth a hover.
  return {
    site: siteAt(code, name, key, naming, { from: at + 1, to: at + 1 }),
    at,
    owner: at,
    isVariable: false,
    isLoose: true,
  };
}
