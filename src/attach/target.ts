import { dirname } from 'node:path';
import { parseAddresses, parseZooKeeper } from './address';
import { AttachError } from './errors';
import type { Target } from './reader';
import { type Properties, readProperties, securityOf } from './security/config';

export interface TargetOptions {
  /** Takes the place of the settings' `bootstrap.servers`. */
  bootstrap?: string;
  /** The path of a `client.properties`. */
  file?: string;
  /** In place of a file. */
  properties?: Properties;
  zookeeper?: string;
  timeoutMs?: number;
}

/** Reads the files, and connects to nothing. Throws `AttachError`. */
export function targetOf({ bootstrap, file, properties = {}, zookeeper, timeoutMs }: TargetOptions): Target {
  const settings = file === undefined ? properties : readProperties(file);
  const servers = bootstrap ?? settings['bootstrap.servers'];
  if (servers === undefined)
    throw new AttachError('config', 'No bootstrap address was given, and the settings have no bootstrap.servers.');
  return {
    bootstrap: parseAddresses(servers),
    security: securityOf(settings, file && dirname(file)),
    zookeeper: zookeeper === undefined ? undefined : parseZooKeeper(zookeeper),
    timeoutMs,
  };
}
