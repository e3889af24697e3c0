// npm start: opens the first lab in desktop VS Code or, where there is none, in VS Code served on loopback.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { sync as spawnSync } from 'cross-spawn';
import { cacheFolder, projectRoot } from './lib/cache';
import { desktopVSCodeCommand, hasDisplay } from './lib/programs';
import { serveVSCode } from './lib/vscode-server';
import { build, packVsix, stageExtension } from './lib/vsix';

const launcher = join(projectRoot, 'scripts', 'launcher');

function openOnDesktop(code: string): void {
  const args = ['--new-window', ...[projectRoot, launcher].map((path) => `--extensionDevelopmentPath=${path}`)];
  process.exitCode = build() ? (spawnSync(code, args, { stdio: 'inherit' }).status ?? 1) : 1;
}

async function serve(): Promise<void> {
  const server = await serveVSCode({
    dataFolder: cacheFolder('start'),
    vsixFiles: [await packVsix(stageExtension()), await packVsix(launcher)],
    token: randomUUID(),
    // The browser keeps saved progress by port, so the same one is tried first each time.
    ports: '9400-9499',
  });
  const url = server.url();
  console.log(`\nKafka Lab is ready. Open this address, and press Ctrl+C here when you are done:\n\n${url}\n`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close());
  if (hasDisplay) await (await import('open')).default(url);
}

const code = desktopVSCodeCommand();
if (code) openOnDesktop(code);
else void serve();
