// Code that waits for several answers in turn, written as a generator: the engine has no promises.

type Suspension = (resume: (value: unknown) => void) => void;

export type Flow<T = void> = Generator<Suspension, T, unknown>;

/** Pauses the flow until `start`'s callback is called, and gives what it was called with. */
export function* until<T = void>(start: (resume: (value: T) => void) => void): Flow<T> {
  return (yield start) as T;
}

/** A flow that waits for nothing. */
export function* given<T>(value: T): Flow<T> {
  yield* [];
  return value;
}

/** Runs the flow up to its first pause. A flow whose process dies is simply never resumed. */
export function spawn<T>(flow: Flow<T>, onDone?: (value: T) => void): void {
  const resume = (value?: unknown): void => {
    const step = flow.next(value);
    if (step.done) onDone?.(step.value);
    else step.value(resume);
  };
  resume();
}

/** Runs the flows side by side, and gives their results in order. */
export function* all<T>(flows: readonly Flow<T>[]): Flow<T[]> {
  const results: T[] = [];
  let left = flows.length;
  let onLast: (() => void) | undefined;
  flows.forEach((flow, index) => {
    spawn(flow, (value) => {
      results[index] = value;
      if (--left === 0) onLast?.();
    });
  });
  if (left > 0) yield* until((resume) => (onLast = resume));
  return results;
}
