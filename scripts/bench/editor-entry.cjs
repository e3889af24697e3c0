// The part of the editor benchmark that runs in the extension host.
const assert = require('node:assert/strict');
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { performance } = require('node:perf_hooks');
const { setTimeout: delay } = require('node:timers/promises');
const vscode = require('vscode');

async function timed(work, times = 1) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  for (let i = 0; i < times; i++) await work();
  const { user, system } = process.cpuUsage(before);
  return { wall: (performance.now() - start) / times, cpu: (user + system) / 1000 / times };
}

exports.run = async function run() {
  const { folder, files } = JSON.parse(process.env.KAFKA_LAB_BENCH);
  const extension = vscode.extensions.getExtension('kafka-lab.kafka-lab');
  // Lets VS Code finish starting its own extensions.
  await delay(3000);
  assert.ok(!extension.isActive);
  const figures = { Activation: await timed(() => extension.activate()) };

  for (const name of files) {
    const document = await vscode.workspace.openTextDocument(join(folder, name));
    const position = document.positionAt(document.getText().toLowerCase().lastIndexOf('session') + 1);
    const hover = async () => {
      const hovers = await vscode.commands.executeCommand('vscode.executeHoverProvider', document.uri, position);
      const text = hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join();
      assert.equal(text.includes('Enforced by'), !name.startsWith('unrelated'), name);
    };
    figures[`${name}: read, check, first hover`] = await timed(hover);
    await delay(500);
    figures[`${name}: later hovers`] = await timed(hover, 100);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, document.positionAt(document.getText().length), '\n');
    await vscode.workspace.applyEdit(edit);
    figures[`${name}: first hover after an edit`] = await timed(hover);
    await document.save();
    await delay(1500);
  }
  writeFileSync(join(folder, 'figures.json'), JSON.stringify(figures));
};
