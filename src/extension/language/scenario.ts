// Finds settings in scenario and lab files, also while they are half typed and would not run.
import { type Document, isAlias, isMap, isScalar, isSeq, type ParsedNode, type YAMLMap } from 'yaml';
import type { Config } from '../../model/steps';
import { type Excerpt, readOutline } from '../../scenario/lab/outline';
import { sketchYaml } from '../../scenario/yaml';
import { findSetting, LEGACY_CONSUMER, type Scope, SCOPES } from '../../settings';
import { isTimer } from '../../settings/explain';
import type { Cursor, Finder, Mention } from './mention';

/** Whose settings a `config` holds, by the key around it. At the top of the header there is none. */
const OWNERS = new Map<string | undefined, Scope>([
  [undefined, 'broker'],
  ['createTopic', 'topic'],
  ['startConsumer', 'consumer'],
  ['startProducer', 'producer'],
  ['forward', 'producer'],
]);

function textOf(node: unknown, document: Document.Parsed): string {
  const target = isAlias(node) ? node.resolve(document) : node;
  if (isSeq(target)) return target.items.map((item) => (isScalar(item) ? item.source : '')).join(',');
  return isScalar(target) ? (target.source ?? '') : '';
}

function configOf(node: unknown, scope: Scope, document: Document.Parsed): Config {
  const pairs = isMap(node) ? node.items.map(({ key, value }) => ({ name: textOf(key, document), value })) : [];
  return Object.fromEntries(
    pairs.filter(({ name }) => findSetting(scope, name)).map(({ name, value }) => [name, textOf(value, document)]),
  );
}

const brokerConfig = (header?: Document.Parsed): Config | undefined =>
  header && configOf(isMap(header.contents) && header.get('config', true), 'broker', header);

function mentionIn(document: Document.Parsed, offset: number, broker?: Config): Mention | undefined {
  const keys: string[] = [];
  let isLegacy = false;
  let node: ParsedNode | null | undefined = document.contents;
  while (isMap(node) || isSeq(node)) {
    if (isSeq(node)) {
      node = node.items.find(({ range }) => range[0] <= offset && offset <= range[1]);
      continue;
    }
    const pairs: YAMLMap.Parsed['items'] = node.items;
    const pair = pairs.findLast(({ key, value }) => key.range[0] <= offset && offset <= (value ?? key).range[1]);
    if (!pair) return undefined;
    const name = textOf(pair.key, document);
    if (keys.at(-1) === 'startConsumer') isLegacy = textOf(node.get('client', true), document) === 'kafka-0.8';
    const owner = keys.at(-1) === 'config' ? OWNERS.get(keys.at(-2)) : undefined;
    const scope = owner === 'consumer' && isLegacy ? LEGACY_CONSUMER : owner;
    if (scope) {
      const setting = findSetting(scope, name);
      return setting && { settings: [setting], given: configOf(node, scope, document), broker };
    }
    keys.push(name);
    node = pair.value;
  }
  return undefined;
}

/** A timer that is named in a comment or in a lab's text. */
function mentionInWords({ word }: Cursor): Mention | undefined {
  const settings = SCOPES.flatMap((scope) => (isTimer(scope, word) && findSetting(scope, word)) || []);
  return settings.length > 0 ? { settings, given: {} } : undefined;
}

export function scenarioFinder(text: string): Finder {
  const document = sketchYaml(text);
  return (cursor) => (document && mentionIn(document, cursor.offset, brokerConfig(document))) ?? mentionInWords(cursor);
}

function offsetIn({ text, line, column }: Excerpt, cursor: Cursor): number | undefined {
  const lines = text.split('\n');
  const index = cursor.line - (line - 1);
  if (index < 0 || index >= lines.length) return undefined;
  return lines.slice(0, index).reduce((offset, { length }) => offset + length + 1, cursor.column - (column - 1));
}

export function labFinder(text: string): Finder {
  const outline = readOutline(text, []);
  if (!outline) return mentionInWords;
  const blocks = outline.sections.flatMap((section) => section.blocks).filter(({ kind }) => kind !== 'reveal');
  const excerpts = [outline.frontMatter, ...blocks];
  const broker = brokerConfig(sketchYaml(outline.frontMatter.text));
  return (cursor) => {
    const excerpt = excerpts.findLast(({ line }) => line - 1 <= cursor.line);
    const offset = excerpt && offsetIn(excerpt, cursor);
    const document = excerpt && offset !== undefined ? sketchYaml(excerpt.text) : undefined;
    return (document && mentionIn(document, offset ?? 0, broker)) ?? mentionInWords(cursor);
  };
}
