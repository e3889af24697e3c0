// The Java programs of the stories, and what makes their JVMs start quickly.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from '../../lib/cache';
import { KAFKA_VERSION, kafkaJars } from '../../lib/maven';
import { QUICK_JVM } from '../java-process';

const SOURCES = ['StoryClient.java', 'ZnodeHistory.java'].map((file) => join(__dirname, file));

/** Compiles the programs when they have changed. They go into a jar because a class archive takes no folders. */
function programsFolder(): string {
  const digest = createHash('sha256').update(Buffer.concat(SOURCES.map((file) => readFileSync(file))));
  const folder = cacheFolder('stories', `${KAFKA_VERSION}-${digest.digest('hex').slice(0, 12)}`);
  const [classes, jar] = [join(folder, 'classes'), join(folder, 'stories.jar')];
  if (!existsSync(jar)) {
    execFileSync('javac', ['-proc:none', '-cp', join(kafkaJars(), '*'), '-d', classes, ...SOURCES], {
      stdio: 'inherit',
    });
    execFileSync('jar', ['cf', jar, '-C', classes, '.'], { stdio: 'inherit' });
  }
  return folder;
}

export const classPath = (): string[] => [
  '-cp',
  [join(programsFolder(), 'stories.jar'), join(kafkaJars(), '*')].join(delimiter),
];

/** Where a JVM of that kind keeps its classes ready parsed. This halves its start. */
export const classArchive = (kind: 'broker' | 'client'): string =>
  kind === 'broker' ? join(cacheFolder('stories'), `${KAFKA_VERSION}.jsa`) : join(programsFolder(), 'client.jsa');

/** Without an archive yet, the JVM writes one when it stops cleanly. */
export function jvmOptions(kind: 'broker' | 'client'): string[] {
  const archive = classArchive(kind);
  return [...QUICK_JVM, `-XX:${existsSync(archive) ? 'SharedArchiveFile' : 'ArchiveClassesAtExit'}=${archive}`];
}
