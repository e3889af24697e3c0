import type { Config } from '../../model/steps';
import type { Setting } from '../../settings';

/** A setting's name in a file, with what the file says around it. */
export interface Mention {
  /** More than one where the file does not say whose setting it is. */
  settings: Setting[];
  /** The config that it is part of. Empty for a name in prose. */
  given: Config;
  /** The brokers' config, where the file has it. */
  broker?: Config;
  /** A later line sets it again, and wins. */
  overridden?: boolean;
}

/** `line` and `column` count from 0, as `offset` does. `word` is the dotted word there, if any. */
export interface Cursor {
  line: number;
  column: number;
  offset: number;
  word: string;
}

/** Made once for each version of a file, and asked at each hover. */
export type Finder = (cursor: Cursor) => Mention | undefined;
