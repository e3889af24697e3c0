// Reads a real Kafka cluster into the model. It only reads: `read-only.ts` lists what may be sent.
export { formatAddress, parseAddresses, parseZooKeeper } from './address';
export { copyOf } from './copy';
export { AttachError } from './errors';
export { ClusterReader, DEFAULT_TIMEOUT_MS } from './reader';
export { readProperties } from './security/config';
export { targetOf, type TargetOptions } from './target';
export { Watcher } from './watcher';
