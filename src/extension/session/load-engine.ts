import type * as Engine from './engine';

/** Evaluates the engine on first use, so that activation for a hover does not pay for it. */
export function loadEngine(): typeof Engine {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- esbuild defers a required module, and `import()` is not synchronous
  return require('./engine') as typeof Engine;
}
