import type { FromReader } from '../../src/model/reader-messages';

const host = acquireVsCodeApi();

export function send(message: FromReader): void {
  host.postMessage(message);
}
