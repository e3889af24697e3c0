// Finds the desktop programs that the scripts drive.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';

const { env, platform } = process;

export const hasDisplay = platform !== 'linux' || Boolean(env.DISPLAY ?? env.WAYLAND_DISPLAY);

/** Where a program lies when its installer's defaults were kept. */
function installPlaces(onMac: string, onWindows: string): string[] {
  if (platform === 'darwin') return ['/Applications', join(homedir(), 'Applications')].map((root) => join(root, onMac));
  const { LOCALAPPDATA: local, ProgramFiles: programs, 'ProgramFiles(x86)': programs32 } = env;
  const roots = [local, local && join(local, 'Programs'), programs, programs32];
  return roots.flatMap((root) => (root ? join(root, onWindows) : []));
}

function findProgram(variable: string, commands: string[], places: string[]): string | undefined {
  const chosen = env[variable];
  if (chosen && !existsSync(chosen)) throw new Error(`${variable} names ${chosen}, which does not exist.`);
  const onPath = commands.flatMap((command) => which.sync(command, { nothrow: true }) ?? []);
  return chosen || [...onPath, ...places].find((path) => existsSync(path));
}

/** The `code` command of a desktop VS Code that can open a window here. */
export function desktopVSCodeCommand(): string | undefined {
  if (!hasDisplay || env.KAFKA_LAB_VSCODE === 'served') return undefined;
  const places = installPlaces(
    'Visual Studio Code.app/Contents/Resources/app/bin/code',
    'Microsoft VS Code/bin/code.cmd',
  );
  return findProgram('KAFKA_LAB_VSCODE', ['code', 'code-insiders', 'codium'], places);
}

function chromiumPath(): string {
  const found = findProgram(
    'KAFKA_LAB_CHROMIUM',
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'],
    [
      ...installPlaces('Google Chrome.app/Contents/MacOS/Google Chrome', 'Google/Chrome/Application/chrome.exe'),
      ...installPlaces('Microsoft Edge.app/Contents/MacOS/Microsoft Edge', 'Microsoft/Edge/Application/msedge.exe'),
      chromium.executablePath(),
    ],
  );
  if (found) return found;
  const installer = join(dirname(require.resolve('playwright-core/package.json')), 'cli.js');
  execFileSync(process.execPath, [installer, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  return chromium.executablePath();
}

/** A headless browser that can reach only this machine. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: [
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  });
}
