import { Api } from '../../../protocol';
import { alterResources } from '../config-admin';
import { replaceConfig } from '../config-rules';
import { zooKeeperHandler } from '../handler';

/** AlterConfigs (key 33): replaces all of a resource's own settings, so any that it leaves out go back to their defaults. */
export const alterConfigs = zooKeeperHandler({
  api: Api.AlterConfigs,
  handle: (request, broker) => alterResources(broker, request, replaceConfig),
});
