// What a hover says in a user's own file.
import { entriesAt, type Hit } from '../../config';
import type { Block, Entry, Span } from '../../config/block';
import { isTime, ROLES } from '../../config/names';
import { explain } from '../../config/rules';
import { listed } from '../../model/wording';
import { type ClientName, CLIENTS } from '../../settings/clients';
import type { Explanation } from '../../settings/explanation';
import { timeText } from '../../settings/units';
import { asCode, hoverParts } from './hover-parts';
import type { Shade } from './hover-picture';

function valueText({ value, name }: Entry): string {
  if (value === undefined) return '*unknown*';
  return asCode(name === 'partition.assignment.strategy' ? value.replace(/[\w.]*\./g, '') : value);
}

function caveatOf({ block, entry, isOverridden }: Hit): string | undefined {
  const { fallback, unitless, name } = entry;
  const ifUnset = fallback && (explain(block, { ...entry, value: fallback })[0]?.value ?? asCode(fallback));
  return [
    isOverridden && 'Another line sets it again, and that one wins.',
    !block.direct && `The application reads this itself. What follows holds if it passes it on as \`${name}\`.`,
    ifUnset && `The value is a placeholder, which falls back to ${ifUnset}.`,
    unitless && `The name gives no unit. In milliseconds, this is ${timeText(Number(unitless))}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A timer in the wrong place, such as a consumer's among a producer's settings, is explained as its owner has it. */
function misplaced({ block, entry }: Hit): Explanation[] {
  const clients: (ClientName | undefined)[] = isTime(entry.name) ? [block.client, 'java', 'librdkafka'] : [];
  const roles = ROLES.filter((role) => !block.roles.includes(role));
  const alone = clients.flatMap((client) =>
    [block.roles, roles].map((each) => ({ ...block, client, roles: each, entries: [], overridden: [] })),
  );
  const found = alone.map((each) => explain(each, { ...entry, value: undefined })).find(({ length }) => length > 0);
  return found?.map((each) => ({ ...each, meaning: undefined, picture: undefined })) ?? [];
}

/** The client's own name for it, where that is not a respelling of Kafka's. */
function nameOf({ block: { client }, entry: { name, written } }: Hit): string {
  return client && CLIENTS[client].library !== 'java' && /^[A-Za-z][\w.]*$/.test(written)
    ? written.replaceAll('_', '\\_')
    : name;
}

export interface ConfigHover {
  span: Span;
  parts: string[];
}

/** `uri` is the file's, for the link to Try this config. */
export function configHover(
  blocks: readonly Block[],
  offset: number,
  uri: string,
  shade: Shade,
): ConfigHover | undefined {
  const all = entriesAt(blocks, offset).filter(({ entry }) => !entry.withheld);
  const [first] = all;
  if (!first) return undefined;
  // What profiles and channels share is shown once for each role.
  const hits = ROLES.flatMap(
    (role) =>
      all.find(({ block, isOverridden }) => block.roles[0] === role && isOverridden === first.isOverridden) ?? [],
  );
  const explanations = hits.flatMap(({ block, entry }) => explain(block, entry));
  const { block, entry } = first;
  const span = { start: entry.start ?? entry.key.start, end: Math.max(entry.key.end, entry.valueAt.end) };
  const place = block.label && asCode(block.label);
  const caveat = `It is not a setting of this ${listed(block.roles).replace(' and ', ' or ')}.`;
  const parts =
    explanations.length > 0
      ? hoverParts(nameOf(first), explanations, {
          shade,
          place,
          value: valueText(entry),
          caveat: caveatOf(first),
          trial: block.roles.includes('consumer') ? [uri, entry.key.start] : undefined,
        })
      : hoverParts(entry.name, misplaced(first), { shade, caveat });
  return parts.length > 0 ? { span, parts } : undefined;
}
