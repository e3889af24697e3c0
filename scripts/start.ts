// npm start: opens the first lab in desktop VS Code or, where there is none, in VS Code served on loopback.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sync as spawnSync } from 'cross-spawn';
import { name, publisher, version } from '../package.json';
import { readLab } from '../src/scenario/lab';
import { cacheFolder, projectRoot } from './lib/cache';
import { desktopVSCodeCommand, hasDisplay } from './lib/programs';
import { serveVSCode } from './lib/vscode-server';
import { build, packVsix, stageExtension } from './lib/vsix';

/** The lab must be the running extension's own copy, or it would not count as part of the course. */
function firstLab(extensionFolder: string): string {
  const labs = join(extensionFolder, 'labs');
  const orderOf = (file: string): number => readLab(readFileSync(file, 'utf8')).lab?.order ?? Number.MAX_VALUE;
  const files = readdirSync(labs).flatMap((file) => (file.endsWith('.lab.md') ? join(labs, file) : []));
  return files.sort((a, b) => orderOf(a) - orderOf(b))[0] ?? labs;
}

function openOnDesktop(code: string): void {
  const args = ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, firstLab(projectRoot)];
  process.exitCode = build() ? (spawnSync(code, args, { stdio: 'inherit' }).status ?? 1) : 1;
}

async function serve(): Promise<void> {
  const dataFolder = cacheFolder('start');
  const server = await serveVSCode({
    dataFolder,
    vsix: await packVsix(stageExtension()),
    token: randomUUID(),
    // The browser keeps saved progress by port, so the same one is tried first each time.
    ports: '9400-9499',
  });
  const installed = join(dataFolder, 'extensions', `${publisher}.${name}-${version}`);
  const url = server.url(undefined, { openFile: server.uri(firstLab(installed)) });
  console.log(`\nKafka Lab is ready. Open this address, and press Ctrl+C here when you are done:\n\n${url}\n`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close());
  if (hasDisplay) await (await import('open')).default(url);
}

const code = desktopVSCodeCommand();
if (code) openOnDesktop(code);
else void serve();
