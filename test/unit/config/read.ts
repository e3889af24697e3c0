import { type ConfigFile, readConfig } from '../../../src/config';
import { formatOf } from '../../../src/config/formats';

export const read = (file: string, text: string): ConfigFile => readConfig(text, formatOf(file)!, file);

/** A line for each block: its roles, client and label, then its values under the first word of their names. */
export function blocksOf(file: string, text: string): string[] {
  return read(file, text).blocks.map(({ roles, owner, client, label, entries }) => {
    const values = entries.flatMap(({ name, value, withheld }) =>
      withheld ? [] : `${name.split('.')[0]}=${value ?? '?'}`,
    );
    return `${[owner ?? roles.join('+'), client, label].filter(Boolean).join(' ')}: ${values.sort().join(' ')}`;
  });
}

/** The rule and line of each finding. */
export const findingsOf = (file: string, text: string): string[] =>
  read(file, text)
    .findings()
    .map(({ rule, at }) => `${text.slice(0, at.start).split('\n').length} ${rule}`);
