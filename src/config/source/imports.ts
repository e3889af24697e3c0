// Which clients a source file uses.
import type { ClientName } from '../../settings/clients';
import type { Code } from './code';

const MODULES: readonly (readonly [RegExp, ClientName])[] = [
  [/^@confluentinc\/kafka-javascript/, 'confluent-js'],
  [/^(kafkajs|@nestjs\/microservices)(\/|$)/, 'kafkajs'],
  [/^node-rdkafka$|confluent-kafka-go\b/, 'librdkafka'],
  [/\/sarama(\.v1)?$/, 'sarama'],
  [/\/franz-go\/pkg\/kgo$/, 'franz-go'],
  [/\/segmentio\/kafka-go$/, 'kafka-go'],
];

const PYTHON = new Map<string, ClientName>([
  ['kafka', 'kafka-python'],
  ['aiokafka', 'aiokafka'],
  ['confluent_kafka', 'librdkafka'],
]);

function importedAt(code: Code, at: number): ClientName | undefined {
  const { kind, text, value = '' } = code.at(at);
  switch (code.language) {
    case 'java':
    case 'kotlin':
      return text === 'springframework' && code.word(at + 2) === 'kafka' ? 'spring-kafka' : undefined;
    case 'python':
      return /^(from|import)$/.test(code.word(at - 1)) && code.at(at - 1).starts ? PYTHON.get(text) : undefined;
    case 'csharp':
      // A project often imports its namespaces once, in another file.
      return /^(Confluent|(Consumer|Producer|Client)Config)$/.test(text) ? 'dotnet' : undefined;
    default:
      return kind === 'string' ? MODULES.find(([pattern]) => pattern.test(value))?.[1] : undefined;
  }
}

export interface Clients {
  /** Those whose own names to look for. */
  native: ClientName[];
  /** The one that Kafka's dotted names go to. */
  dotted: ClientName | undefined;
  /** False where `native` is only how the names are spelt: the file imports no client. */
  isCertain: boolean;
}

const USUAL: Partial<Record<Code['language'], ClientName>> = {
  javascript: 'kafkajs',
  python: 'kafka-python',
  csharp: 'dotnet',
  go: 'sarama',
};

export function clientsOf(code: Code): Clients {
  const found = new Set<ClientName>();
  for (let at = 0; at < code.tokens.length; at++) {
    const client = code.at(at).kind === 'mark' ? undefined : importedAt(code, at);
    if (client) found.add(client);
  }
  const { language } = code;
  if (language === 'java' || language === 'kotlin')
    return { native: [], dotted: [...found][0] ?? 'java', isCertain: true };
  const dotted = found.has('dotnet') || found.has('librdkafka') || found.has('confluent-js') ? 'librdkafka' : undefined;
  if (language === 'go' && found.size === 0 && /sarama|\.Consumer\.Group\./.test(code.text)) found.add('sarama');
  const usual = USUAL[language];
  if (found.size === 0) return { native: usual ? [usual] : [], dotted, isCertain: false };
  return { native: [...found], dotted, isCertain: true };
}
