// npm start: opens the first lab in desktop VS Code or, where there is none, in VS Code served on loopback.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sync as spawnSync } from 'cross-spawn';
import { readLab } from '../src/scenario/lab';
import { cacheFolder, projectRoot } from './lib/cache';
import { desktopVSCodeCommand, hasDisplay } from './lib/programs';
import { serveVSCode } from './lib/vscode-server';
import { build, packVsix, stageExtension } from './lib/vsix';

const labs = join(projectRoot, 'labs');
const orderOf = (file: string): number => readLab(readFileSync(file, 'utf8')).lab?.order ?? Number.MAX_VALUE;
const [firstLab = labs] = readdirSync(labs)
  .filter((name) => name.endsWith('.lab.md'))
  .map((name) => join(labs, name))
  .sort((a, b) => orderOf(a) - orderOf(b));

function openOnDesktop(code: string): void {
  const args = ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, firstLab];
  process.exitCode = build() ? (spawnSync(code, args, { stdio: 'inherit' }).status ?? 1) : 1;
}

async function serve(): Promise<void> {
  const server = await serveVSCode({
    dataFolder: cacheFolder('start', 'server'),
    vsix: await packVsix(stageExtension()),
    token: randomUUID(),
    // The browser keeps saved progress by port, so the same one is tried first each time.
    ports: '9400-9499',
  });
  const url = server.url(cacheFolder('start', 'kafka-lab'), { openFile: server.uri(firstLab) });
  console.log(`\nKafka Lab is ready. Open this address, and press Ctrl+C here when you are done:\n\n${url}\n`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close());
  if (hasDisplay) await (await import('open')).default(url);
}

const code = desktopVSCodeCommand();
if (code) openOnDesktop(code);
else void serve();
