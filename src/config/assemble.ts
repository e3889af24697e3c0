// Readers say where a name is given a value. This works out whose settings those are, and which are in force.
import type { ClientName, NativeSetting } from '../settings/clients';
import type { Block, Entry, Role } from './block';
import { isPrivate, lookUp, ROLES, rolesWith } from './names';
import { inKafkasUnit, type Reading } from './values';

/** An entry whose `name` is still the client's own, and whose value is still as written. */
export interface Site extends Reading, Omit<Entry, 'value' | 'withheld'> {
  /** Set where the reader knows better than the client's list of names. */
  setting?: NativeSetting;
  /** The names in a value that is made of constants, such as `Acks` and `All`. */
  symbols?: readonly string[];
}

export interface Draft extends Pick<Block, 'client' | 'label' | 'complete' | 'direct'> {
  /** A later one replaces an earlier one of the same name. */
  sites: readonly Site[];
  /** The names are spelt as `client` spells them, but the file does not say that they go to it. */
  isGuessed?: boolean;
  /** Those that it could have. Default: all. */
  roles?: readonly Role[];
  /** Texts that may name its role, the most telling first: a key above it, a variable, the file's name. */
  hints?: readonly string[];
}

const ROLE_WORDS: Record<Role, RegExp> = {
  consumer: /consum|reader|subscriber/i,
  producer: /produc(?!t)|writer|publisher/i,
  broker: /server|broker|controller/i,
  topic: /topic/i,
};

export const rolesNamed = (text: string, among: readonly Role[] = ROLES): Role[] =>
  among.filter((role) => ROLE_WORDS[role].test(text));

function valueOf({ text, symbols }: Site, { unit, words }: NativeSetting): string | undefined {
  const word = (key: string): string | undefined => (words && Object.hasOwn(words, key) ? words[key] : undefined);
  if (text !== undefined) return unit ? inKafkasUnit(text, unit) : (word(text) ?? text);
  return symbols?.flatMap((symbol) => word(symbol) ?? []).join(',') || undefined;
}

function entryOf(site: Site, setting: NativeSetting | undefined): Entry {
  const { written, key, start, valueAt, whole, naming, shared } = site;
  const name = setting?.name ?? site.name;
  const entry = { name, written, key, start, valueAt, whole, naming, shared, value: undefined, spelling: undefined };
  if (isPrivate(name)) return { ...entry, withheld: true };
  // Nothing says what an unknown name holds.
  if (!setting) return entry;
  const { unit, words } = setting;
  const isEnum = words !== undefined && (naming === 'native' || naming === 'fixed');
  return {
    ...entry,
    value: valueOf(site, setting),
    fallback: site.fallback && valueOf({ ...site, text: site.fallback }, setting),
    unitless: site.unitless,
    spelling: isEnum ? undefined : site.spelling && (unit === 'go-duration' ? unit : site.spelling),
  };
}

/** A list for each block to make. A config that serves a consumer and a producer makes two. */
function rolesOf({ sites, client, roles = ROLES, hints = [] }: Draft): (readonly Role[])[] {
  if (roles.length === 1) return [roles];
  const homes = sites
    .map((site) => rolesWith(site.setting?.name ?? site.name, client, roles))
    .filter(({ length }) => length > 0);
  const possible = roles.filter((role) => homes.some((home) => home.includes(role)));
  const certain = possible.filter((role) => homes.some((home) => home.length === 1 && home[0] === role));
  if (certain.length > 0) return certain.map((role) => [role]);
  const common = possible.filter((role) => homes.every((home) => home.includes(role)));
  const candidates = common.length > 0 ? common : possible;
  const named = hints.map((hint) => rolesNamed(hint, candidates)).find(({ length }) => length > 0);
  return candidates.length > 0 ? [named ?? candidates] : [];
}

export function assemble(draft: Draft): Block[] {
  const { label, complete, direct } = draft;
  const split = rolesOf(draft);
  return split.map((roles) => {
    const client = roles.every((role) => role === 'broker' || role === 'topic') ? 'java' : draft.client;
    const inForce = new Map<string, Entry>();
    const overridden: Entry[] = [];
    for (const site of draft.sites) {
      const homes = rolesWith(site.setting?.name ?? site.name, draft.client, split.flat());
      const role = roles.find((each) => homes.includes(each));
      if (role === undefined && homes.length > 0) continue;
      const entry = entryOf(site, site.setting ?? (role && lookUp(client, role, site.name)));
      if (split.length > 1) entry.shared = true;
      const earlier = inForce.get(entry.name);
      if (earlier) overridden.push(earlier);
      inForce.set(entry.name, entry);
    }
    return {
      roles,
      client: draft.isGuessed ? undefined : client,
      label,
      entries: [...inForce.values()],
      overridden,
      complete,
      direct,
    };
  });
}
