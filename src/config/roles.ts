// Whose settings a group of names is: a consumer's, a producer's, a broker's or a topic's.
import type { ClientName } from '../settings/clients';
import type { Role } from './block';
import { CLIENT_ROLES, isBrokers, isKnown, ROLES, rolesWith } from './names';

const ROLE_WORDS: Record<Role, RegExp> = {
  consumer: /consum|reader|subscriber/i,
  producer: /produc(?!t)|writer|publisher/i,
  broker: /server|broker|controller/i,
  topic: /topic/i,
};

export const rolesNamed = (text: string, among: readonly Role[] = ROLES): Role[] =>
  among.filter((role) => ROLE_WORDS[role].test(text));

/** `owner` is a text that says for certain whose they are, if it names a role: a constructor, or the key above. */
export function possibleRoles(names: readonly string[], owner: string, isClient: boolean): readonly Role[] {
  const connects = names.includes('bootstrap.servers');
  if (names.some(isBrokers) && !connects) return ['broker'];
  const named = rolesNamed(owner, CLIENT_ROLES);
  if (named.length === 1) return named;
  const areClients = names.every((name) => !isKnown(name) || rolesWith(name, undefined, CLIENT_ROLES).length > 0);
  return (isClient || connects) && areClients ? CLIENT_ROLES : ROLES;
}

/** A list of roles for each block to make. A config that serves a consumer and a producer makes two. */
export function splitRoles(
  names: readonly string[],
  client: ClientName | undefined,
  roles: readonly Role[],
  hints: readonly string[],
): (readonly Role[])[] {
  if (roles.length <= 1) return [roles];
  const homes = names.map((name) => rolesWith(name, client, roles)).filter(({ length }) => length > 0);
  const certain = roles.filter((role) => homes.some((home) => home.length === 1 && home[0] === role));
  if (certain.length > 0) return certain.map((role) => [role]);
  const common = roles.filter((role) => homes.every((home) => home.includes(role)));
  const candidates = common.length > 0 ? common : roles.filter((role) => homes.some((home) => home.includes(role)));
  return [hints.map((hint) => rolesNamed(hint, candidates)).find(({ length }) => length > 0) ?? candidates];
}
