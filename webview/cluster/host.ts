// The page's line to the extension, and what it keeps while it is hidden.
import { useState } from 'preact/hooks';
import type { FromPanel } from '../../src/model/panel-messages';
import type { Selection } from '../../src/model/selection';

const api = acquireVsCodeApi<{ clusterId: string; values: Record<string, unknown> }>();

export const send = (message: FromPanel): void => api.postMessage(message);

export const sameSelection = (a: Selection | null, b: Selection | null): boolean =>
  a !== null && JSON.stringify(a, Object.keys(a).sort()) === JSON.stringify(b, Object.keys(a).sort());

/** Selects the thing in every view, or lets go of it if it is selected. */
export function toggleSelection(thing: Selection, selection: Selection | null): void {
  send({ type: 'select', selection: sameSelection(thing, selection) ? null : thing });
}

/** State that outlives the page, for as long as it shows the same cluster. */
export function useKept<Value>(clusterId: string, name: string, initial: Value): [Value, (value: Value) => void] {
  const kept = (): Record<string, unknown> => {
    const state = api.getState();
    return state?.clusterId === clusterId ? state.values : {};
  };
  const [value, setValue] = useState(() => (kept()[name] as Value | undefined) ?? initial);
  const keep = (next: Value): void => {
    api.setState({ clusterId, values: { ...kept(), [name]: next } });
    setValue(next);
  };
  return [value, keep];
}
