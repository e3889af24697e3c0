// The Java programs of the stories, and what makes their JVMs start quickly.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from '../../lib/cache';
import { kafkaJars } from '../../lib/maven';
import { QUICK_JVM, archiveOptions } from '../java-process';
import { RELEASES, type Mode } from '../modes';

const SOURCES: Record<Mode, string[]> = {
  zookeeper: ['StoryClient.java', 'ZnodeHistory.java'],
  kraft: ['StoryClient.java'],
};

const libraries = (mode: Mode): string => join(kafkaJars(RELEASES[mode]), '*');

/** Compiles the programs when they have changed. They go into a jar because a class archive takes no folders. */
function programsFolder(mode: Mode): string {
  const sources = SOURCES[mode].map((file) => join(__dirname, file));
  const digest = createHash('sha256').update(Buffer.concat(sources.map((file) => readFileSync(file))));
  const folder = cacheFolder('stories', `${RELEASES[mode]}-${digest.digest('hex').slice(0, 12)}`);
  const [classes, jar] = [join(folder, 'classes'), join(folder, 'stories.jar')];
  if (!existsSync(jar)) {
    execFileSync('javac', ['-proc:none', '-cp', libraries(mode), '-d', classes, ...sources], { stdio: 'inherit' });
    execFileSync('jar', ['cf', jar, '-C', classes, '.'], { stdio: 'inherit' });
  }
  return folder;
}

export const classPath = (mode: Mode): string[] => [
  '-cp',
  [join(programsFolder(mode), 'stories.jar'), libraries(mode)].join(delimiter),
];

export const clientArchive = (mode: Mode): string => join(programsFolder(mode), 'client.jsa');

export const clientOptions = (mode: Mode): string[] => [
  ...QUICK_JVM,
  ...archiveOptions(clientArchive(mode)),
  ...classPath(mode),
];
