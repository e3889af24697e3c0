import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../support/workbench';
import { SHAPES } from '../unit/config/shapes';

const CONSUMER =
  'steps:\n  - startConsumer: { name: c1, group: g, topics: [t], config: { session.timeout.ms: 10000 } }\n';
const lab = (block: string): string =>
  `---\ntitle: A\nlanguage: en\ngoal: B\n---\n## C {#c}\n\n\`\`\`yaml run\n${block}\`\`\`\n`;

async function hoverOn(document: vscode.TextDocument, word: string): Promise<string> {
  const position = document.positionAt(document.getText().indexOf(word) + 1);
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    position,
  );
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join('\n');
}

/** The document's problems, once there are this many. */
function problems({ uri }: vscode.TextDocument, count: number): Promise<string[]> {
  return new Promise((resolve) => {
    const look = (): void => {
      const found = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Kafka Lab');
      if (found.length !== count) return;
      listener.dispose();
      resolve(found.map(({ range, message }) => `${range.start.line + 1}:${range.start.character + 1} ${message}`));
    };
    const listener = vscode.languages.onDidChangeDiagnostics(look);
    look();
  });
}

async function replace(document: vscode.TextDocument, from: string, to: string): Promise<void> {
  const start = document.getText().indexOf(from);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(
    document.uri,
    new vscode.Range(document.positionAt(start), document.positionAt(start + from.length)),
    to,
  );
  assert.ok(await vscode.workspace.applyEdit(edit));
  await document.save();
}

describe('the editor', () => {
  let folder: string;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'kafka-lab-language-'));
    await vscode.extensions.getExtension('kafka-lab.kafka-lab')!.activate();
  });
  after(async () => {
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    rmSync(folder, { recursive: true, force: true });
  });

  function open(name: string, content: string): Thenable<vscode.TextDocument> {
    writeFileSync(join(folder, name), content);
    return vscode.workspace.openTextDocument(join(folder, name));
  }

  for (const { title, file, text, word, says } of SHAPES) {
    it(`explains a timeout in ${title}`, async () => assert.match(await hoverOn(await open(file, text), word), says));
  }

  it('marks a mistake in source code, and mends it with a quick fix', async () => {
    const text = "import confluent_kafka\nconfluent_kafka.Producer({'linger.ms': '5s'})\n";
    const document = await open('mistake.py', text);
    assert.match((await problems(document, 1)).join(), /^2:40 linger.ms takes a bare number of milliseconds/);
    // The workbench, which asks for the fixes, may learn of the diagnostic later than this process.
    const edit = await eventually(async () => {
      const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        document.uri,
        new vscode.Range(1, 40, 1, 40),
        vscode.CodeActionKind.QuickFix.value,
      );
      return action?.edit ?? assert.fail('There is no quick fix.');
    });
    assert.ok(await vscode.workspace.applyEdit(edit));
    await document.save();
    assert.equal(document.getText(), text.replace('5s', '5000'));
    assert.deepEqual(await problems(document, 0), []);
  });

  it('explains a timeout in a properties file with a BOM and CRLF, and follows an edit', async () => {
    const document = await open(
      'a.properties',
      '\uFEFFsession.timeout.ms=20000\r\nheartbeat.interval.ms=5000\r\nmy.timeout.ms=1\r\n',
    );
    assert.match(
      await hoverOn(document, 'session'),
      /after 15–20 s[^]*`45000` \(45 s\)[^]*group coordinator[^]*rebalances/,
    );
    assert.equal(await hoverOn(document, 'my.timeout'), '');
    await replace(document, '5000', '2000');
    assert.match(await hoverOn(document, 'session'), /after 18–20 s/);
  });

  it('explains a timeout in a scenario and in a lab, but not in other YAML', async () => {
    assert.match(await hoverOn(await open('a.kafka-lab.yaml', CONSUMER), 'session'), /after 7–10 s/);
    assert.match(await hoverOn(await open('a.lab.md', lab(CONSUMER)), 'session'), /after 7–10 s/);
    assert.equal(await hoverOn(await open('other.yaml', CONSUMER), 'session'), '');
  });

  it('marks a misspelt step, an unknown node, a bad duration and an invalid setting', async () => {
    const text = 'config: { min.insync.replicas: 0 }\nsteps:\n  - wiat: 1s\n  - crash: broker-9\n  - wait: soon\n';
    assert.deepEqual(await problems(await open('b.kafka-lab.yaml', text), 4), [
      '1:32 min.insync.replicas must be at least 1, not "0".',
      '3:5 Unknown step "wiat". Did you mean "wait"?',
      '4:12 Unknown node "broker-9". The cluster has broker-1 to broker-3.',
      '5:11 "soon" is not a duration. Write a number and its unit: 250ms, 45s, 5m, 2h or 7d.',
    ]);
  });

  it("marks a problem in a lab's block, and clears it once it is fixed", async () => {
    const document = await open('b.lab.md', lab('steps:\n  - wiat: 1s\n'));
    assert.deepEqual(await problems(document, 1), ['10:5 Unknown step "wiat". Did you mean "wait"?']);
    await replace(document, 'wiat', 'wait');
    assert.deepEqual(await problems(document, 0), []);
  });
});
