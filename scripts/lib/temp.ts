import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let root: string | undefined;

/** A new empty folder, which is removed when this process exits. */
export function tempFolder(name: string): string {
  if (root === undefined) {
    const created = (root = realpathSync(mkdtempSync(join(tmpdir(), 'kafka-lab-'))));
    process.on('exit', () => rmSync(created, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(join(root, `${name}-`));
}
