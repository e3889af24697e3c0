// Which files are read, and a first look at their text. It imports no reader, so the editor can ask it of every file.

export type Language = 'java' | 'kotlin' | 'javascript' | 'python' | 'go' | 'csharp';
export type Format = 'properties' | 'env' | 'yaml' | 'json' | Language;

export const ENDINGS: Record<Format, readonly string[]> = {
  properties: ['properties'],
  env: ['env'],
  yaml: ['yaml', 'yml'],
  json: ['json', 'jsonc'],
  java: ['java'],
  kotlin: ['kt', 'kts'],
  javascript: ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx'],
  python: ['py'],
  go: ['go'],
  csharp: ['cs'],
};

/** In a comment, it switches off the findings of the next line. */
export const IGNORE = 'kafka-lab-ignore';

/** A larger file is not read. */
export const MAX_CONFIG_BYTES = 2 * 1024 * 1024;

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

export function formatOf(path: string): Format | undefined {
  const name = baseName(path)
    .toLowerCase()
    .replace(/\.(example|sample|template|tmpl|tpl|dist|j2)$/, '');
  const ending = name.slice(name.lastIndexOf('.') + 1);
  const format = (Object.keys(ENDINGS) as Format[]).find(
    (each) => name.includes('.') && ENDINGS[each].includes(ending),
  );
  return format ?? (name.startsWith('.env.') ? 'env' : undefined);
}

const CLUE =
  /kafka|sarama|franz-go|\.Consumer\.Group\.|\bnew (?:Consumer|Producer)Config\b|mp[._]messaging|bootstrap[._-]?servers|\.ms\b|(?:timeout|interval|linger)[_-]?ms|insync|idempotence|zookeeper\.|\blog\.(?:dirs|retention)|\bgroup\.(?:id|protocol)/i;

/** False for nearly every file that has nothing to do with Kafka, at the cost of one search. */
export const mayBeKafka = (text: string, path = ''): boolean => CLUE.test(text) || /kafka/i.test(baseName(path));

/** Kafka Lab's own files. */
export function labKindOf(path: string): 'scenario' | 'lab' | undefined {
  return /\.kafka-lab\.ya?ml$/i.test(path) ? 'scenario' : /\.lab\.md$/i.test(path) ? 'lab' : undefined;
}
