import { join } from 'node:path';
import { name, version } from '../package.json';
import { projectRoot } from './lib/cache';
import { packVsix, stageExtension } from './lib/vsix';

void packVsix(stageExtension(), join(projectRoot, `${name}-${version}.vsix`));
