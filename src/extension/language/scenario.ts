// Finds out where the cursor is in a scenario or a lab, also while the file is half typed and would not run.
import { isAlias, isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import { LIMITS } from '../../model/limits';
import type { Config } from '../../model/steps';
import { type Excerpt, readOutline } from '../../scenario/lab/outline';
import { isRecord } from '../../scenario/literal';
import { sketchYaml } from '../../scenario/yaml';
import { LEGACY_CONSUMER, type Scope, SIMULATED_CLIENTS, type Target } from '../../settings';
import type { FileKind } from './files';
import { blockSlot, FRONT_MATTER, SCENARIO, type Slot, slotBelow } from './scenario-slots';

/** Both count from 0. */
export interface Cursor {
  line: number;
  character: number;
}

export type Fields = Record<string, unknown>;

/** A stretch of YAML. `value` has every scalar as the text that it was written as. */
interface Part extends Excerpt {
  slot: Slot;
  root: ParsedNode | null;
  value: unknown;
}

export interface Place {
  /** From the top of the part to the cursor. Each has the key or index that leads to it, and what is written there. */
  trail: { segment: string | number; slot: Slot | undefined; value: unknown }[];
  isOnKey: boolean;
  header: Fields;
  /** The steps that come before the cursor. */
  earlier: Fields[];
}

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

function plain(node: unknown, anchors: Map<string, unknown>): unknown {
  if (isAlias(node)) return anchors.get(node.source);
  if (!isScalar(node) && !isSeq(node) && !isMap(node)) return undefined;
  const value = isScalar(node)
    ? node.source
    : isSeq(node)
      ? node.items.map((item) => plain(item, anchors))
      : Object.fromEntries(node.items.map(({ key, value: inner }) => [keyOf(key), plain(inner, anchors)]));
  if (node.anchor) anchors.set(node.anchor, value);
  return value;
}

const keyOf = (key: unknown): string => (isScalar(key) ? (key.source ?? '') : '');

function partOf(excerpt: Excerpt, slot: Slot): Part {
  const root = sketchYaml(excerpt.text)?.contents ?? null;
  return { ...excerpt, slot, root, value: plain(root, new Map()) };
}

function partsOf(text: string, kind: FileKind): Part[] {
  if (text.length > LIMITS.fileBytes) return [];
  if (kind === 'scenario') return [partOf({ text: text.replace(/\r(?!\n)/g, '\n'), line: 1, column: 1 }, SCENARIO)];
  const outline = readOutline(text, []);
  if (!outline) return [];
  const blocks = outline.sections.flatMap((section) => section.blocks).filter((block) => block.kind !== 'reveal');
  return [partOf(outline.frontMatter, FRONT_MATTER), ...blocks.map((block) => partOf(block, blockSlot(block.kind)))];
}

function offsetIn({ text, line, column }: Excerpt, cursor: Cursor): number | undefined {
  let start = 0;
  for (let at = line - 1; at < cursor.line; at++) {
    start = text.indexOf('\n', start) + 1;
    if (start === 0) return undefined;
  }
  return start + cursor.character - (column - 1);
}

function descend({ root, slot, value }: Part, offset: number): Pick<Place, 'trail' | 'isOnKey'> | undefined {
  const holds = (node?: ParsedNode | null, last = node): boolean =>
    !!node && !!last && node.range[0] <= offset && offset <= last.range[1];
  const trail: Place['trail'] = [{ segment: '', slot, value }];
  const enter = (segment: string | number): void => {
    const above = trail.at(-1);
    trail.push({
      segment,
      slot: above?.slot && slotBelow(above.slot, segment),
      value: (above?.value as Fields | undefined)?.[segment],
    });
  };
  for (let node = root; ;) {
    if (isSeq(node)) {
      const index = node.items.findLastIndex((item) => holds(item));
      if (index < 0) return undefined;
      enter(index);
      node = node.items[index] ?? null;
    } else if (isMap(node)) {
      const pair = node.items.findLast((each) => holds(each.key, each.value ?? each.key));
      if (!pair) return undefined;
      enter(keyOf(pair.key));
      if (holds(pair.key)) return { trail, isOnKey: true };
      node = pair.value;
    } else {
      return holds(node) ? { trail, isOnKey: false } : undefined;
    }
  }
}

function stepsOf({ value }: Part): Fields[] {
  const { steps, solution } = fieldsOf(value);
  const list = steps ?? solution;
  return Array.isArray(list) ? list.map((step) => fieldsOf(fieldsOf(step).attempt ?? step)) : [];
}

/** Reads the text once. Undefined is the answer for a comment, a lab's prose, or YAML that cannot be made out. */
export function placeFinder(text: string, kind: FileKind): (cursor: Cursor) => Place | undefined {
  const parts = partsOf(text, kind);
  return (cursor) => {
    const index = parts.findLastIndex(({ line }) => line - 1 <= cursor.line);
    const part = parts[index];
    const offset = part && offsetIn(part, cursor);
    const found = part && offset !== undefined ? descend(part, offset) : undefined;
    if (!part || !found) return undefined;
    const step = found.trail[2]?.segment;
    const own = typeof step === 'number' ? stepsOf(part).slice(0, step) : [];
    return {
      ...found,
      header: fieldsOf(parts[0]?.value),
      earlier: [...parts.slice(0, index).flatMap(stepsOf), ...own],
    };
  };
}

export function configOf(value: unknown): Config {
  const texts = Object.entries(fieldsOf(value)).map(([name, inner]) => [
    name,
    Array.isArray(inner) ? inner.filter((item) => typeof item === 'string').join() : inner,
  ]);
  return Object.fromEntries(texts.filter(([, text]) => typeof text === 'string')) as Config;
}

/** Whose settings the map at `depth` of the trail holds, and those that it is laid over. */
export function settingsAt(
  { trail, header, earlier }: Place,
  depth: number,
): { scope: Scope; target: Required<Target>; given: Config } | undefined {
  const { slot, value } = trail[depth] ?? {};
  if (!slot?.settings) return undefined;
  const args = fieldsOf(trail[depth - 1]?.value);
  const isMeant = ({ name, group }: Fields): boolean =>
    args.node === undefined ? group !== undefined && group === args.group : name === args.node;
  const start =
    slot.settings === 'client'
      ? earlier.findLast((step) => isMeant(fieldsOf(step.startConsumer ?? step.startProducer)))
      : undefined;
  const started = fieldsOf(start?.startConsumer ?? start?.startProducer);
  const named = args.client ?? started.client;
  const scope = slot.settings !== 'client' ? slot.settings : start?.startProducer ? 'producer' : 'consumer';
  return {
    scope: scope === 'consumer' && named === 'kafka-0.8' ? LEGACY_CONSUMER : scope,
    target: {
      mode: header.mode === 'kraft' ? 'kraft' : 'zookeeper',
      client: SIMULATED_CLIENTS.find((each) => each === named) ?? 'java',
    },
    given: { ...configOf(started.config), ...configOf(value) },
  };
}
