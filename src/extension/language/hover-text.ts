import { listed } from '../../model/wording';
import type { Scope, Setting } from '../../settings';
import { type Explanation, explainSetting } from '../../settings/explain';
import type { Mention } from './mention';

/** Other clients have other defaults, so the hover says whose these are. */
const OWNERS: Record<Scope, string> = {
  broker: 'broker',
  topic: 'topic',
  consumer: 'Java consumer',
  producer: 'Java producer',
  'kafka-0.8 consumer': 'consumer of Kafka 0.8',
};

function allowedValues({ type, oneOf, min, max }: Setting): string {
  if (oneOf) return `${type === 'list' ? 'a list of ' : ''}${oneOf.map((value) => `\`${value}\``).join(', ')}`;
  if (type === 'boolean') return '`true`, `false`';
  const range = min === undefined ? '' : max === undefined ? `, at least ${min}` : `, from ${min} to ${max}`;
  if (type === 'int' || type === 'short' || type === 'long') return `a whole number${range}`;
  return {
    double: `a number${range}`,
    list: 'a list, with commas',
    class: 'a Java class',
    string: 'text',
    password: 'text',
  }[type];
}

function body(explanation: Explanation, isSet: boolean): string {
  const { setting, timer, meaning, refusal } = explanation;
  const facts = {
    'Enforced by': timer?.enforcedBy,
    'Reset by': timer?.resetBy,
    'On expiry': timer?.onExpiry,
    Takes: timer ? undefined : allowedValues(setting),
    Default: explanation.default,
  };
  return [
    timer?.summary,
    refusal && `**Kafka refuses this.** ${refusal}`,
    meaning && `**${isSet ? 'This value' : 'By default'}:** ${meaning}`,
    Object.entries(facts)
      .flatMap(([label, text]) => (text === undefined ? [] : `- **${label}:** ${text}`))
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Markdown: one part for each reading of the setting. Scopes that read it alike share a part. */
export function hoverParts({ settings, given, broker, overridden }: Mention): string[] {
  const parts = new Map<string, { title: string; owners: string[] }>();
  for (const setting of settings) {
    const explanation = explainSetting(setting, given, broker);
    const text = body(explanation, setting.name in given);
    const title = `**${setting.name}**${explanation.value === undefined ? '' : ` = **${explanation.value}**`}`;
    parts.set(text, { title, owners: [...(parts.get(text)?.owners ?? []), OWNERS[setting.scope]] });
  }
  const note = overridden ? '\n\n*A later line sets it again, and that one wins.*' : '';
  return [...parts].map(([text, { title, owners }]) => `${title} · Kafka 3.9 ${listed(owners)}${note}\n\n${text}`);
}
