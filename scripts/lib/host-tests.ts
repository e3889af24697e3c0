import { join } from 'node:path';
import { format } from 'node:util';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { cacheFolder, projectRoot } from './cache';
import { hasDisplay, launchChromium } from './programs';
import { tempFolder } from './temp';
import { serveVSCode } from './vscode-server';
import { stageExtension } from './vsix';

const ENTRY = join(projectRoot, 'test', 'support', 'host-entry.cjs');
/** The oldest release that the extension supports. */
const DESKTOP_VERSION = '1.100.3';
const TIME_LIMIT_MS = 5 * 60_000;
/** Its start-up notes, and complaints about native modules that the server does not need. */
const WORKBENCH_CHATTER =
  /spdlog|watchdog|^(Resolv\w+ connection token|Creating a socket|\[Service Worker\]|ChatSessionStore)|additional builtin extensions/;

/** Runs test/host, or another entry point, in a real extension host with this process's environment. Throws if it fails. */
export async function runHostTests(entry = ENTRY, extension = stageExtension({ partial: true })): Promise<void> {
  const workspace = tempFolder('workspace');
  const desktop = await downloadDesktop();
  if (!desktop) return runServed(extension, workspace, entry);
  await runTests({
    vscodeExecutablePath: desktop,
    extensionDevelopmentPath: extension,
    extensionTestsPath: entry,
    launchArgs: [workspace, `--user-data-dir=${tempFolder('u')}`, `--extensions-dir=${tempFolder('e')}`],
  });
}

async function downloadDesktop(): Promise<string | undefined> {
  if (!hasDisplay || process.env.KAFKA_LAB_VSCODE === 'served') return undefined;
  try {
    return await downloadAndUnzipVSCode({ version: DESKTOP_VERSION, cachePath: cacheFolder('vscode-desktop') });
  } catch (error) {
    console.log(`Desktop VS Code could not be downloaded (${String(error)}). The host tests use the served one.`);
    return undefined;
  }
}

async function runServed(extension: string, workspace: string, entry: string): Promise<void> {
  const server = await serveVSCode({ dataFolder: tempFolder('server') });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    // The workbench calls these two, if they exist, with the tests' output and their exit code.
    await page.exposeFunction('codeAutomationLog', (_type: string, args: unknown[]) => {
      const text = format(...args);
      if (!WORKBENCH_CHATTER.test(text)) console.log(text);
    });
    await page.addInitScript('globalThis.codeAutomationExit = (code) => { globalThis.testExit = { code }; }');
    const payload = { extensionDevelopmentPath: server.uri(extension), extensionTestsPath: server.uri(entry) };
    await page.goto(server.url(workspace, payload));
    const exit = await page.waitForFunction(() => (globalThis as { testExit?: { code: number } }).testExit, undefined, {
      timeout: TIME_LIMIT_MS,
      polling: 100,
    });
    const code = (await exit.jsonValue())?.code;
    if (code !== 0) throw new Error(`The extension host ended its tests with code ${code}.`);
  } finally {
    await browser.close();
    await server.close();
  }
}
