import type { Scope } from '../catalogue';
import type { Mode } from '../definitions';
import type { MODELLED } from '../modelled';
import type { Settings } from '../resolve';

type Name<S extends Scope> = (typeof MODELLED)[S][number];

/** One value of a timer, among the settings around it. Texts are Markdown. */
export interface Reading<S extends Scope> {
  ms: number;
  /** `ms` for people. */
  time: string;
  /** The value in force of another setting of the same config. */
  get: <N extends keyof Settings<S>>(name: N) => Settings<S>[N];
  /** Its name and value, and whether that is the default. */
  cite: (name: string) => string;
  /** The same as `get` for any numeric setting, modelled or not. */
  number: (name: string) => number;
  /** The config as written. */
  written: (name: string) => string | undefined;
  mode: Mode;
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

/** What there is to say of a setting. For one that is not a time, `ms` and `time` are not to be used. */
export interface Note<S extends Scope> extends Partial<TimerFacts> {
  summary: string;
  /** How another version of Kafka, or the other group protocol, treats it. */
  differs?: string;
  /** What applies when a setting without a default is not given. */
  fallback?: string;
  /** Whether a negative value means "never". */
  unlimited?: boolean;
  /** What can still be said when `meaning` would rest on a value that is not known. */
  alone?: (time: string) => string;
  meaning?: (reading: Reading<S>) => string | undefined;
}

export type Notes<S extends Scope> = Record<string, Note<S>>;

export type Timer<S extends Scope> = Note<S> & TimerFacts & Required<Pick<Note<S>, 'meaning'>>;

/** Every modelled setting that is a length of time must be explained, or the table does not compile. */
export type Timers<S extends Scope> = Record<
  Extract<Name<S>, `${string}.${'ms' | 'seconds' | 'minutes' | 'hours'}`>,
  Timer<S>
> &
  Notes<S>;
