import type { ClientName } from '../../settings/clients';
import { type Draft, rolesNamed } from '../assemble';
import type { Role } from '../block';
import type { Language } from '../formats';
import { grouped } from '../grouped';
import { entryCounter } from '../limits';
import { CLIENT_ROLES, isBrokers, isConnects, isKnown, isTelling, lookUp, ROLES } from '../names';
import { Code } from './code';
import { type Clients, clientsOf } from './imports';
import { kafkaNameAt } from './kafka-names';
import type { Mention } from './mentions';
import { namesakeAt, nativeNameAt } from './native-names';
import { type ConfigObject, objectsOf } from './objects';

function mentionsIn(code: Code, { native }: Clients, saysKafka: boolean): Mention[] {
  const mentions: Mention[] = [];
  code.tokens.forEach(({ kind }, at) => {
    if (kind !== 'name' && kind !== 'string') return;
    const mention = (saysKafka && nativeNameAt(code, at, native)) || kafkaNameAt(code, at);
    const isSetting = mention && (mention.client !== undefined || isKnown(mention.site.name));
    const best = (!isSetting && saysKafka && namesakeAt(code, at)) || mention;
    if (best) mentions.push(best);
  });
  return mentions;
}

/** Names such as `requestTimeout` and `retries` are anyone's, so the object needs a further sign of Kafka. */
function isKafkas(mentions: readonly Mention[], object: ConfigObject, saysKafka: boolean): boolean {
  const names = mentions.map(({ site }) => site.name);
  if (names.some(isConnects) || /admin|registry/i.test(object.hints.slice(0, 4).join())) return false;
  if (names.some(isTelling)) return true;
  if (!saysKafka) return false;
  if (
    mentions.some(
      ({ client, site }) =>
        site.name.includes('.') && !site.name.startsWith('retry.') && (client !== undefined || isKnown(site.name)),
    )
  )
    return true;
  if (mentions.some(({ site }) => site.written.endsWith('_CONFIG'))) return true;
  if (!mentions.some(({ client, site }) => client !== undefined || isKnown(site.name))) return false;
  const isSpelt = names.some((name) =>
    /^(groupId|rebalanceTimeout|maxWaitTimeInMs|\w+_ms|\w+Ms|group_id|GroupI[dD])$/.test(name),
  );
  return (
    object.isPassed ||
    isSpelt ||
    mentions.some(({ client }) => client === 'franz-go') ||
    /kafka|consumer|producer/i.test(object.hints.slice(0, 5).join())
  );
}

function clientOf(mentions: readonly Mention[], clients: Clients, code: Code): ClientName | undefined {
  const own = mentions.findLast(({ client }) => client === 'confluent-js') ?? mentions.find(({ client }) => client);
  if (own) return own.client;
  const isStreams = mentions.some(
    ({ site, at }) => site.name === 'application.id' || code.word(at - 2) === 'StreamsConfig',
  );
  return isStreams && clients.dotted !== 'librdkafka' ? 'streams' : clients.dotted;
}

export function readSource(text: string, language: Language, fileName: string): Draft[] {
  const code = new Code(text, language);
  const clients = clientsOf(code);
  const saysKafka = /kafka|sarama|franz-go/i.test(text) || /kafka/i.test(fileName);
  const count = entryCounter();
  const objects = objectsOf(code, mentionsIn(code, clients, saysKafka)).filter((object) =>
    isKafkas(object.branches.flat(), object, saysKafka),
  );
  // What a function returns may be the start of any object that is made somewhere else.
  const mayBeExtended = objects.some(({ isForeign, branches }) => isForeign && !branches.flat()[0]?.isLoose);

  return objects.flatMap((object) => {
    const all = object.branches.flat();
    const [base = [], ...branches] = object.branches;
    const client = clientOf(all, clients, code);
    const isNative = all.some((each) => each.client !== undefined && each.client !== 'spring-kafka');
    const isLoose =
      all.some((mention) => mention.isLoose) ||
      (isNative && !(clients.isCertain && (object.isPassed || language === 'go' || language === 'csharp')));
    const isWhole =
      object.isClosed &&
      !(object.isReturned && mayBeExtended) &&
      !all.some((each) => each.prefix || each.client === 'spring-kafka');
    const changed = new Set(branches.flat().map(({ site }) => site.name));

    // What a branch sets is judged with the rest, and the rest alone only as far as no branch changes it.
    const variants = [
      base.filter(({ site }) => !changed.has(site.name)),
      ...branches.map((branch) => [...base, ...branch]),
    ];
    return variants.flatMap((variant) => {
      count(variant.length);
      return [...grouped(variant, ({ prefix }) => prefix ?? '')].flatMap(([prefix, mentions]): Draft[] => {
        if (/admin|other/.test(prefix)) return [];
        const sites = mentions.sort((a, b) => a.at - b.at).map(({ site }) => site);
        const hints = [prefix, mentions.map(({ at }) => code.word(at - 2)).join(), ...object.hints, fileName];
        const roles = rolesOf(
          sites.map(({ name }) => name),
          prefix,
          object,
          isNative || client === 'streams',
        );
        return [
          {
            roles,
            client,
            isGuessed: isNative && !clients.isCertain,
            sites,
            hints,
            complete: isWhole && !isLoose && branches.length === 0,
            direct: !isLoose,
          },
        ];
      });
    });
  });
}

function rolesOf(
  names: readonly string[],
  prefix: string,
  { hints, isPassed }: ConfigObject,
  isClient: boolean,
): readonly Role[] {
  const named = rolesNamed(prefix || (isPassed ? hints.slice(0, 2).join() : ''), prefix ? ROLES : CLIENT_ROLES);
  if (named.length === 1) return named;
  if (names.some(isBrokers) && !names.includes('bootstrap.servers')) return ['broker'];
  const areClients = names.every(
    (name) => !isKnown(name) || CLIENT_ROLES.some((role) => lookUp(undefined, role, name)),
  );
  return isClient || areClients ? CLIENT_ROLES : ROLES;
}
