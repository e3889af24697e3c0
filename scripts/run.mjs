// node scripts/run.mjs NAME [ARGUMENT…] runs scripts/NAME.ts. It needs only Node, so it works on a fresh clone.
import { execSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

const root = join(import.meta.dirname, '..');
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

const installed = Object.entries(manifestIn(root).devDependencies).every(([name, version]) => {
  const folder = join(root, 'node_modules', name);
  return existsSync(join(folder, 'package.json')) && manifestIn(folder).version === version;
});
if (!installed) execSync('npm ci --include=dev --no-audit --no-fund', { cwd: root, stdio: 'inherit' });

const [name, ...rest] = process.argv.slice(2);
const script = join(root, 'scripts', `${name}.ts`);
const child = spawn(process.execPath, ['--require', 'tsx/cjs', script, ...rest], { cwd: root, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
child.on('exit', (code) => (process.exitCode = code ?? 1));
