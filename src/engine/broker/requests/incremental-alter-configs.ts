import { Api } from '../../../protocol';
import { alterResources } from '../config-admin';
import { editConfig } from '../config-rules';
import { zooKeeperHandler } from '../handler';

/** IncrementalAlterConfigs (key 44): sets, deletes, or adds to and takes from lists, and leaves the other settings alone. */
export const incrementalAlterConfigs = zooKeeperHandler({
  api: Api.IncrementalAlterConfigs,
  handle: (request, broker) => alterResources(broker, request, editConfig),
});
