import assert from 'node:assert/strict';
import * as vscode from 'vscode';

describe('the extension', () => {
  it('registers every command that its manifest declares', async () => {
    const extension = vscode.extensions.getExtension('kafka-lab.kafka-lab');
    assert.ok(extension);
    await extension.activate();
    const registered = await vscode.commands.getCommands(true);
    const declared: { command: string }[] = extension.packageJSON.contributes.commands ?? [];
    assert.deepEqual(
      declared.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });
});
