// The real clients and brokers that give verdicts, and the cases in their own names.
import type { Config } from '../../src/model/steps';
import { findSetting, type Target } from '../../src/settings';
import { CLIENTS, nativeName, optionOf } from '../../src/settings/clients';
import { type Case, CASES } from './cases';

export const JUDGES = {
  'java 3.9': { client: 'java', mode: 'zookeeper' },
  'java 4.4': { client: 'java', mode: 'kraft' },
  librdkafka: { client: 'librdkafka', mode: 'kraft' },
  'kafka-python': { client: 'kafka-python', mode: 'kraft' },
  aiokafka: { client: 'aiokafka', mode: 'kraft' },
  kafkajs: { client: 'kafkajs', mode: 'kraft' },
  sarama: { client: 'sarama', mode: 'kraft' },
  'franz-go': { client: 'franz-go', mode: 'kraft' },
  'kafka-go': { client: 'kafka-go', mode: 'kraft' },
} satisfies Record<string, Required<Target>>;
export type Judge = keyof typeof JUDGES;

/** `refused` is before it connects, and `rejected` is by the broker. */
export type Answer = 'accepted' | `${'refused' | 'rejected'}: ${string}`;

export interface Fixture {
  /** By judge, and then by the line that its program was given. */
  answers: Record<Judge, Record<string, Answer>>;
  /** What became of an acks=all write with a `min.insync.replicas` of 2 and one replica. */
  minIsr: Record<string, Answer>;
}

export const isMisspelt = (name: string): boolean => /sesion|retension/.test(name);

/** The case as one line for the judge's program. Undefined if its client cannot be given these settings. */
function lineOf({ scope, config, connects }: Case, target: Required<Target>): string | undefined {
  const { library } = CLIENTS[target.client];
  const takesText = library === 'java' || library === 'librdkafka';
  if (scope === 'broker' && library !== 'java') return undefined;
  const pairs = Object.entries(config).map(([name, value]): string[] | undefined => {
    if (isMisspelt(name))
      return takesText || /python|aio/.test(library)
        ? [`${takesText ? name : name.replaceAll('.', '_')}=${String(value)}`]
        : undefined;
    if (!findSetting(scope, name, target) || (!takesText && /\d[a-z]+$/i.test(String(value)))) return undefined;
    const { assignors } = findSetting(scope, name, target) ?? {};
    if (
      assignors &&
      String(value)
        .split(',')
        .some((item) => !assignors.some((each) => each === item))
    )
      return undefined;
    if (scope === 'broker') return [`${name}=${String(value)}`];
    // An option without an argument is either there or not.
    const flag = optionOf(target.client, scope, name)?.words?.true;
    const own = nativeName(target.client, scope, name);
    return flag === undefined ? [`${own}=${String(value)}`] : flag === value ? [`${own}=true`] : [];
  });
  return pairs.includes(undefined) ? undefined : [connects ? `${scope}+` : scope, ...pairs.flat()].join(' ');
}

export function casesFor(judge: Judge): Map<string, Case & { config: Config }> {
  return new Map(
    CASES.flatMap((each) => {
      const line = lineOf(each, JUDGES[judge]);
      return line === undefined ? [] : [[line, each] as const];
    }),
  );
}
