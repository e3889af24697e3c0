// Writes the type declarations of the API, and of nothing that they do not refer to: tsx scripts/declarations.ts [FOLDER]
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { projectRoot } from './lib/cache';

const outFolder = join(process.argv[2] ?? join(projectRoot, 'dist'), 'types');
const sourceOf = (name: string): string => join(projectRoot, 'src', `${name}.ts`);
const entry = join('api', 'index');

const { config } = ts.readConfigFile(join(projectRoot, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, projectRoot);
// `npm run typecheck` does the checking.
const emitOnly = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
const program = ts.createProgram([sourceOf(entry)], { ...options, ...emitOnly });

function declarationsOf(name: string): string {
  const source = program.getSourceFile(sourceOf(name));
  if (!source) throw new Error(`The API refers to ${name}, which is not a file in src`);
  let output = '';
  const [problem] = program.emit(source, (_, text) => (output = text)).diagnostics;
  if (problem) throw new Error(`${source.fileName}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
  return output;
}

rmSync(outFolder, { recursive: true, force: true });
// The set grows as the loop finds imports.
const modules = new Set([entry]);
for (const name of modules) {
  const text = declarationsOf(name);
  const target = join(outFolder, `${name}.d.ts`);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, text);
  for (const { fileName: imported } of ts.preProcessFile(text).importedFiles) {
    if (!imported.startsWith('.')) throw new Error(`${sourceOf(name)} exposes ${imported}, which users do not have`);
    const path = join(dirname(name), imported);
    modules.add(existsSync(sourceOf(path)) ? path : join(path, 'index'));
  }
}
