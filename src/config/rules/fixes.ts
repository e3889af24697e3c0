import { formatDuration } from '../../model/duration';
import type { Edit, Entry, Fix } from '../block';
import { remove, setValue } from '../spell';

export const fix = (title: string, edit: Edit | undefined): Fix[] => (edit ? [{ title, edits: [edit] }] : []);

/** Gives the entry a value, or without one takes it out. `name` is what the title calls it. */
export function change(entry: Entry, name: string, value?: string | number | boolean): Fix[] {
  if (value === undefined) return fix(`Remove ${name}`, remove(entry));
  const hasUnit = typeof value === 'number' && entry.spelling?.endsWith('-duration');
  return fix(`Set ${name} to ${hasUnit ? formatDuration(value) : value}`, setValue(entry, value));
}
