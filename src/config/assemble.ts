// Readers say where a name is given a value. This works out whose settings those are, and which are in force.
import type { NativeSetting } from '../settings/clients';
import type { Block, Entry, Role, Span } from './block';
import { isPrivate, isTime, lookUp, ROLES, rolesWith } from './names';
import { splitRoles } from './roles';
import { inKafkasUnit, isWhole, type Reading } from './values';

/** An entry whose `name` is still the client's own, and whose value is still as written. */
export interface Site extends Reading, Omit<Entry, 'value' | 'withheld' | 'constant'> {
  /** Set where the reader knows better than the client's list of names. */
  setting?: NativeSetting;
  /** The names in a value that is made of constants, such as `All` of `Acks.All`. */
  symbols?: readonly (Span & { text: string })[];
}

export interface Draft extends Pick<Block, 'client' | 'owner' | 'ignoredBy' | 'label' | 'complete' | 'direct'> {
  /** A later one replaces an earlier one of the same name. */
  sites: readonly Site[];
  /** The names are spelt as `client` spells them, but the file does not say that they go to it. */
  isGuessed?: boolean;
  /** Those that it could have. Default: all. */
  roles?: readonly Role[];
  /** Texts that may name its role, the most telling first: a key above it, a variable, the file's name. */
  hints?: readonly string[];
}

/** Part of Kafka that has times of its own, some under a client's names. They are shown, and not explained or judged. */
export function outsider(owner: string, sites: readonly Site[]): Draft {
  const times = sites.filter(({ name }) => isTime(name));
  return { owner, roles: [], client: undefined, sites: times, complete: false, direct: false };
}

function valueOf({ text, symbols }: Site, { name, unit, words }: NativeSetting): string | undefined {
  const word = (key: string): string | undefined => (words && Object.hasOwn(words, key) ? words[key] : undefined);
  if (text === undefined)
    return symbols?.length && symbols.every((each) => word(each.text))
      ? symbols.map((each) => word(each.text)).join(',')
      : undefined;
  // A table that maps names to other names sets nothing.
  if (/^[a-z][a-z.]*\.[a-z]+$/.test(text.slice(0, 100))) return undefined;
  // A template marks the place of a number with a word such as TIMEOUT.
  if (/^[A-Z][A-Z_]+$/.test(text) && (isTime(name) || /\.(bytes|size|records)$|^(broker|node)\.id$/.test(name)))
    return undefined;
  return unit ? inKafkasUnit(text, unit) : (word(text) ?? text);
}

function entryOf(site: Site, setting: NativeSetting | undefined): Entry {
  const { written, key, start, valueAt, whole, naming } = site;
  const name = setting?.name ?? site.name;
  const entry = { name, written, key, start, valueAt, whole, naming, value: undefined, spelling: undefined };
  if (isPrivate(name)) return { ...entry, withheld: true };
  // Nothing says what an unknown name holds, unless it is a number of a unit of time.
  if (!setting) return { ...entry, value: isTime(name) && isWhole(site.text ?? '') ? site.text : undefined };
  const { unit, words = {} } = setting;
  const isEnum = Object.keys(words).length > 0 && (naming === 'native' || naming === 'fixed');
  const [only, ...more] = site.text === undefined ? (site.symbols ?? []) : [];
  return {
    ...entry,
    value: valueOf(site, setting),
    fallback: site.fallback && valueOf({ ...site, text: site.fallback }, setting),
    unitless: site.unitless,
    constant:
      isEnum && only && more.length === 0 && Object.hasOwn(words, only.text)
        ? { at: { start: only.start, end: only.end }, words }
        : undefined,
    spelling: isEnum ? undefined : site.spelling && (unit === 'go-duration' ? unit : site.spelling),
  };
}

export function assemble(draft: Draft): Block[] {
  const { owner, ignoredBy, label, complete, direct, sites } = draft;
  const nameOf = (site: Site): string => site.setting?.name ?? site.name;
  const split = splitRoles(sites.map(nameOf), draft.client, draft.roles ?? ROLES, draft.hints ?? []);
  const allRoles = split.flat();
  return split.map((roles) => {
    const client = roles[0] === 'broker' || roles[0] === 'topic' ? 'java' : draft.client;
    const inForce = new Map<string, Entry>();
    const overridden: Entry[] = [];
    for (const site of sites) {
      const homes = rolesWith(nameOf(site), draft.client, allRoles);
      const role = roles.find((each) => homes.includes(each));
      if (role === undefined && homes.length > 0) continue;
      const entry = entryOf(site, site.setting ?? (role && lookUp(client, role, site.name)));

      const earlier = inForce.get(entry.name);
      if (earlier) overridden.push(earlier);
      inForce.set(entry.name, entry);
    }
    return {
      roles,
      client: draft.isGuessed ? undefined : client,
      owner,
      ignoredBy,
      label,
      entries: [...inForce.values()],
      overridden,
      complete,
      direct,
    };
  });
}
