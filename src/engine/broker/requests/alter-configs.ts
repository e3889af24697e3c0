import { Api, type AlterConfigsResponse } from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { alterResources, missingValues } from '../config-admin';
import { defineHandler } from '../handler';

/** AlterConfigs (key 33): replaces all of a resource's own settings, so any that it leaves out go back to their defaults. */
export const alterConfigs = defineHandler({
  api: Api.AlterConfigs,
  *handle({ resources, validateOnly }, broker): Flow<AlterConfigsResponse> {
    const responses = yield* alterResources(
      broker,
      resources,
      validateOnly,
      ({ configs }) =>
        missingValues(configs) ?? Object.fromEntries(configs.map(({ name, value }) => [name, value ?? ''])),
    );
    return { responses };
  },
});
