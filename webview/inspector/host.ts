import type { FromInspector, InspectorRequest } from '../../src/model/inspector';
import type { Action } from '../../src/model/steps';

const api = acquireVsCodeApi();

export const send = (message: FromInspector): void => api.postMessage(message);

export const setFocus = (focus: Extract<InspectorRequest, { type: 'focus' }>['focus']): void =>
  send({ type: 'focus', focus });

/** The extension checks it as a scenario's step, and shows a refusal as a notification. */
export const act = (action: Action): void => send({ type: 'act', action });
