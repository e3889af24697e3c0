import { join } from 'node:path';
import { projectRoot } from '../lib/cache';

export const CLI = join(projectRoot, 'dist', 'cli.js');

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
