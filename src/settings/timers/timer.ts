import type { Scope } from '../catalogue';
import type { MODELLED } from '../modelled';
import type { Settings } from '../resolve';

type Name<S extends Scope> = (typeof MODELLED)[S][number];

/** One value of a timer, among the settings around it. Texts are Markdown. */
export interface Reading<S extends Scope> {
  ms: number;
  /** `ms` for people. */
  time: string;
  /** The value in force of another setting of the same config. */
  get: <N extends Name<S>>(name: N) => Settings<S>[N & keyof Settings<S>];
  /** Its name and value, and whether that is the default. */
  cite: (name: Name<S>) => string;
  /** The config as written, for settings that the simulation does not model. */
  written: (name: string) => string | undefined;
  /** The broker's settings, where they are known. */
  broker?: Settings<'broker'>;
}

export interface TimerFacts {
  summary: string;
  enforcedBy: string;
  /** A bound on another timer has no start of its own. */
  resetBy?: string;
  onExpiry: string;
}

export interface Timer<S extends Scope> extends TimerFacts {
  /** What applies when a setting without a default is not given. */
  fallback?: string;
  /** Whether a negative value means "never". */
  unlimited?: boolean;
  meaning: (reading: Reading<S>) => string;
}

/** Every modelled setting that is a length of time must be explained, or the table does not compile. */
export type Timers<S extends Scope> = Record<
  Extract<Name<S>, `${string}.${'ms' | 'seconds' | 'minutes' | 'hours'}`>,
  Timer<S>
>;
