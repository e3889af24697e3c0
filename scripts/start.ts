// npm start: opens the first lab in desktop VS Code or, where there is none, in VS Code served on loopback.
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sync as spawnSync } from 'cross-spawn';
import { cacheFolder, projectRoot } from './lib/cache';
import { desktopVSCodeCommand, hasDisplay } from './lib/programs';
import { serveVSCode } from './lib/vscode-server';
import { build, packVsix, stageExtension } from './lib/vsix';

const labs = join(projectRoot, 'labs');
const [firstName] = readdirSync(labs)
  .filter((name) => name.endsWith('.lab.md'))
  .sort();
if (!firstName) throw new Error(`There is no *.lab.md file in ${labs}.`);
const firstLab = join(labs, firstName);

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
