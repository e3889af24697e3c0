import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const projectRoot = resolve(__dirname, '..', '..');

/** A folder for downloads that are too large to keep in git. KAFKA_LAB_CACHE moves it out of the checkout. */
export function cacheFolder(...parts: string[]): string {
  const folder = join(process.env.KAFKA_LAB_CACHE ?? join(projectRoot, '.cache'), ...parts);
  mkdirSync(folder, { recursive: true });
  return folder;
}
