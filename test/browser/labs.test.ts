import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame, Locator } from 'playwright-core';
import { type Lab, readLab } from '../../src/scenario/lab';
import { useVSCode } from '../support/vscode';
import { edited, SAMPLE } from '../unit/labs/sample';
import { ALWAYS_CLICKED, click, LATER_TASKS, scrolledTo, type Task, TASKS } from './lab-tasks';

function bundled(name: string): Lab {
  const { lab } = readLab(readFileSync(join(__dirname, '../../labs', `${name}.lab.md`), 'utf8'));
  assert.ok(lab);
  return lab;
}

class ReaderPage {
  constructor(readonly frame: Frame) {}

  button(name: string): Locator {
    return this.frame.locator('footer').getByRole('button', { name, exact: true });
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.frame.getByText(text).first().waitFor();
  }

  async atStep(title: string): Promise<void> {
    await this.frame.locator('[aria-busy=false]').getByRole('heading', { name: title, exact: true }).waitFor();
  }

  async choose(answer: number): Promise<void> {
    await this.frame.getByRole('radio').nth(answer).click();
    await this.frame.locator('footer vscode-button:not([disabled])', { hasText: /Run|Reveal|Show me/ }).waitFor();
  }

  /** Skip is gone if the step ends by itself first, which is as good. */
  async skipToOutcome(outcome = this.frame.getByRole('region', { name: 'Explanation' })): Promise<void> {
    const skip = this.frame.locator('footer vscode-button', { hasText: 'Skip' });
    await skip.or(outcome).first().waitFor();
    await skip.evaluateAll((buttons) => buttons.forEach((button) => (button as HTMLElement).click()));
    await outcome.waitFor();
  }

  notice(): Promise<string[]> {
    return this.frame.locator('.notice').allInnerTexts();
  }
}

// One learner in one window: each test goes on from where the last one ended.
describe('labs in VS Code', function () {
  this.timeout(180_000);
  // A track's row would otherwise stay on top of the lab that the keys have scrolled to.
  const settings = { 'workbench.tree.enableStickyScroll': false };
  const code = useVSCode({ files: { 'own.lab.md': SAMPLE }, settings });
  const readerOf = async (title: string): Promise<ReaderPage> => new ReaderPage(await code().webview(title));
  const rowSays = async (view: 'Labs' | 'Brokers', label: string, text: string | RegExp): Promise<void> =>
    (await scrolledTo(code(), view, label)).filter({ hasText: text }).waitFor();
  const open = async ({ title }: Lab): Promise<void> => (await scrolledTo(code(), 'Labs', title)).click();

  async function finish(name: string, lab: Lab, tasks: Record<string, Task>): Promise<ReaderPage> {
    const reader = await readerOf(lab.title);
    for (const { id, title, prediction, task, run, show, comparison } of lab.steps) {
      await reader.atStep(title);
      if (id === 'formula') {
        await reader.frame.getByRole('textbox').fill('orders');
        await reader.frame.locator('dl', { hasText: /-1008770331.*1008770331.*31.*broker \d/ }).waitFor();
      }
      if (prediction) {
        assert.equal(await reader.frame.locator('.verdict, .reveal').count(), 0);
        await reader.choose(prediction.answers.findIndex(({ correct }) => correct));
        await code().screenshot(`lab ${name} ${id} ready`);
        if (task) await (tasks[id] ?? assert.fail(`No way to do the task ${id}`))(code());
        else await reader.button(run.steps.length > 0 ? 'Run' : 'Reveal').click();
        await reader.skipToOutcome();
        await reader.sees('You were right');
        if (task) await reader.sees('The cluster passes the check');
      }
      if (show) await code().webview(show.picture === 'cluster' ? 'Kafka Cluster' : 'Kafka Inspector');
      for (const { label } of comparison?.runs ?? []) {
        await (await code().webview('Kafka Comparison')).getByRole('columnheader', { name: label }).waitFor();
      }
      await code().screenshot(`lab ${name} ${id} done`);
      assert.deepEqual(await reader.notice(), [], `${id} left the lab’s own run`);
      if (id !== 'recap') await reader.button('Next').click();
    }
    await reader.sees('You have finished this lab');
    return reader;
  }

  for (const [name, tasks] of Object.entries(TASKS)) {
    it(`lets a learner finish ${name} by clicking, with its tasks done in the trees`, async () => {
      const lab = bundled(name);
      await open(lab);
      const reader = await finish(name, lab, tasks);
      await rowSays('Labs', lab.title, 'finished');
      if (name !== 'find-the-coordinator') return;
      await rowSays('Labs', 'Consumer groups', '1 of');
      await reader.button('Next lab').click();
      await (await readerOf('Join a group')).sees('Step 1 of');
    });
  }

  it('replays on Back, and keeps the step and the answers over a reload', async () => {
    let reader = await readerOf('A broker fails');
    await reader.frame.getByRole('button', { name: /^Step 2:/ }).click();
    await reader.atStep('The session expires');
    await reader.button('Back').click();
    await rowSays('Brokers', 'broker-2', 'still registered');

    await code().runCommand('Developer: Reload Window');
    await code().page.waitForEvent('load');
    await code().ready();
    reader = await readerOf('A broker fails');
    await reader.atStep('Nobody knows yet');
    await reader.sees('You were right');
    await rowSays('Brokers', 'broker-2', 'still registered');
    await rowSays('Labs', 'Join a group', 'finished');

    await reader.frame.getByRole('button', { name: 'Restart this lab' }).click();
    await code().page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
    await rowSays('Labs', 'A broker fails', '10 min');
    await reader.sees('Make your prediction first');
  });

  it('tells a learner who breaks something else, and starts the next step from the lab’s own run', async () => {
    const reader = await readerOf('A broker fails');
    await reader.choose(0);
    await click('Brokers', 'broker-3', 'Crash')(code());
    await reader.skipToOutcome(reader.frame.getByText('That did not do it'));
    await click('Brokers', 'broker-2', 'Crash')(code());
    await reader.skipToOutcome();
    await reader.sees('Your answer');
    await reader.sees('differs from the lab’s own run');
    await code().screenshot('lab differs');

    await reader.button('Next').click();
    await reader.sees('this step uses the lab’s own run');
    await code().row('Brokers', 'broker-3').filter({ hasNotText: 'crashed' }).waitFor();
  });

  for (const [name, tasks] of Object.entries(LATER_TASKS)) {
    if (!ALWAYS_CLICKED.includes(name) && !process.env.KAFKA_LAB_ALL_LABS) continue;
    it(`lets a learner finish ${name} by clicking, with its pictures beside it`, async () => {
      const lab = bundled(name);
      await open(lab);
      await finish(name, lab, tasks);
    });
  }

  it('copies a lab’s block of settings', async () => {
    const lab = bundled('incident-breakpoint');
    await open(lab);
    const reader = await readerOf(lab.title);
    await reader.frame.getByRole('button', { name: 'Copy' }).first().click();
    await reader.frame.getByRole('button', { name: 'Copied' }).waitFor();
    const copied = await code().page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /^session.timeout.ms=1800000\s+max.poll.interval.ms=1800000\s+group.instance.id=debug\s*$/);
  });

  it('opens any lab in the reader, plays a task’s solution, and leads from a problem to its line', async () => {
    await code().openFile('own.lab.md');
    const reader = await readerOf('Sample');
    await reader.sees('Broker 2 leads.');
    await reader.choose(0);
    await reader.button('Show me').click();
    await reader.skipToOutcome();
    await reader.sees('Broker 1 leads after 25 s.');

    writeFileSync(join(code().folder, 'own.lab.md'), edited('- wait: 25s', '- wiat: 25s'));
    await code().runCommand('File: Revert File');
    await reader.sees('Unknown step "wiat"');
    await code().screenshot('lab problems');
    await reader.frame.getByRole('button', { name: 'own.lab.md:34:5' }).click();
    await code().page.getByText('Ln 34, Col 5').waitFor();
  });

  it('opens the first lab by its command, and its text from the title bar', async () => {
    await code().runCommand('Kafka Lab: Open the First Lab');
    await (await readerOf('Find the coordinator')).sees('You have finished this lab');
    await code().page.getByRole('button', { name: 'Edit Lab Text' }).click();
    await code()
      .page.locator('.view-line', { hasText: /title:\sFind\sthe\scoordinator/ })
      .waitFor();
  });
});
