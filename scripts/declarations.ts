// Writes the type declarations of the API, and of nothing that they do not refer to: tsx scripts/declarations.ts [FOLDER]
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { projectRoot } from './lib/cache';

const outFolder = join(process.argv[2] ?? join(projectRoot, 'dist'), 'types');
rmSync(outFolder, { recursive: true, force: true });

// The set grows as the loop finds imports.
const modules = new Set([join('api', 'index')]);
for (const name of modules) {
  const fileName = join(projectRoot, 'src', `${name}.ts`);
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(fileName, 'utf8'), { fileName });
  const [problem] = diagnostics;
  if (problem) throw new Error(`${fileName}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
  const target = join(outFolder, `${name}.d.ts`);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, outputText);
  for (const { fileName: imported } of ts.preProcessFile(outputText).importedFiles) {
    if (!imported.startsWith('.')) throw new Error(`${fileName} exposes ${imported}, which users do not have`);
    modules.add(join(dirname(name), imported));
  }
}
