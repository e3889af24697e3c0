import type { Edit, Entry, Fix } from '../block';
import { remove, setValue } from '../spell';

export const fix = (title: string, edit: Edit | undefined): Fix[] => (edit ? [{ title, edits: [edit] }] : []);

/** Gives the entry a value, or without one takes it out. `name` is what the title calls it. */
export function change(entry: Entry, name: string, value?: string | number | boolean): Fix[] {
  return value === undefined
    ? fix(`Remove ${name}`, remove(entry))
    : fix(`Set ${name} to ${value}`, setValue(entry, value));
}
