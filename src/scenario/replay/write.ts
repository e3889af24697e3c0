import { Document, isMap, isSeq } from 'yaml';
import type { RecordedScript } from './recording';

/** The text of a scenario file, with a line for each step. `engine` is the version of Kafka Lab. */
export function scenarioText({ header, steps, approximations }: RecordedScript, engine: string): string {
  const fields = { seed: 1, ...header, engine, steps };
  const document = new Document(fields, { aliasDuplicateObjects: false });
  const list = document.get('steps');
  for (const step of isSeq(list) ? list.items : []) {
    const args = isMap(step) ? step.items[0]?.value : undefined;
    if (isMap(args)) args.flow = true;
  }
  const comments =
    approximations.length === 0
      ? ['A saved run. It replays exactly.']
      : ['APPROXIMATE: this run will not replay exactly.', ...approximations];
  // A client's name is part of these, and must not start a line of its own.
  document.commentBefore = comments.map((line) => ` ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}`).join('\n');
  return document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true });
}

/** The warning for a file that another version of Kafka Lab has saved. */
export function versionWarning({ engine }: RecordedScript['header'], version: string): string | undefined {
  if (engine === undefined || engine === version) return undefined;
  return `Kafka Lab ${engine} saved this run, and version ${version} may play it differently.`;
}
