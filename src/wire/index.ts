export { decompress } from './compression';
export { HaltedError, PortError } from './errors';
export { listen, type Listener } from './listener';
export type { ListenOptions } from './options';
