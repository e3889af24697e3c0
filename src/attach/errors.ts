import type { AttachProblem } from '../model/observed';
import { listed } from '../model/wording-parts';
import { ErrorCode, errorName, isRetriable } from '../protocol';

/** Its message is for the user, and never holds a secret. */
export class AttachError extends Error {
  constructor(
    readonly kind: AttachProblem['kind'],
    message: string,
  ) {
    super(message);
  }

  get problem(): AttachProblem {
    return { kind: this.kind, message: this.message };
  }
}

/** Any other error is a fault of ours, and is thrown on. */
export function expected(error: unknown): AttachError {
  if (error instanceof AttachError) return error;
  throw error;
}

const DENIED: readonly number[] = [
  ErrorCode.TOPIC_AUTHORIZATION_FAILED,
  ErrorCode.GROUP_AUTHORIZATION_FAILED,
  ErrorCode.CLUSTER_AUTHORIZATION_FAILED,
];

/** One kind of read: what it gives, and the ACL that it needs. */
export interface Reading {
  what: string;
  needs: string;
}

/** The problems of one sample. The same refusal of many topics or groups makes one message. */
export class Problems {
  private readonly found: AttachProblem[] = [];
  private readonly refusals = new Map<string, { code: number; reading: Reading; names: Set<string> }>();

  add(...problems: AttachProblem[]): void {
    this.found.push(...problems);
  }

  /** Whether the code is no error. What Kafka expects a client to retry, the next sample does. */
  accept(code: number, reading: Reading, name: string): boolean {
    if (code === ErrorCode.NONE) return true;
    if (isRetriable(code) || code === ErrorCode.GROUP_ID_NOT_FOUND) return false;
    const key = `${code} ${reading.what}`;
    const names = this.refusals.get(key)?.names ?? new Set();
    this.refusals.set(key, { code, reading, names: names.add(name) });
    return false;
  }

  get all(): AttachProblem[] {
    const refused = [...this.refusals.values()].map(({ code, reading, names }): AttachProblem => {
      const subject = `${reading.what} of ${listed([...names].sort(), 4)}`;
      return DENIED.includes(code)
        ? {
            kind: 'permission',
            message: `Missing permission: reading the ${subject} needs ${reading.needs} (${errorName(code)}).`,
          }
        : { kind: 'answer', message: `Kafka did not give the ${subject} (${errorName(code)}).` };
    });
    return [...new Map([...this.found, ...refused].map((problem) => [problem.message, problem])).values()];
  }
}
