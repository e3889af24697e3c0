import {
  Api,
  ErrorCode,
  type IncrementalAlterConfigsRequestAlterConfigsResource as Resource,
  type IncrementalAlterConfigsResponse,
} from '../../../protocol';
import { findSetting } from '../../../settings';
import { KafkaError } from '../../kafka-error';
import type { Flow } from '../../sim/flow';
import type { StoredConfig } from '../config';
import { alterResources, missingValues } from '../config-admin';
import { defineHandler } from '../handler';

const OPERATIONS = ['set', 'delete', 'append', 'subtract'] as const;

/** IncrementalAlterConfigs (key 44): sets, deletes, or adds to and takes from lists, and leaves the other settings alone. */
export const incrementalAlterConfigs = defineHandler({
  api: Api.IncrementalAlterConfigs,
  *handle({ resources, validateOnly }, broker): Flow<IncrementalAlterConfigsResponse> {
    return { responses: yield* alterResources(broker, resources, validateOnly, edit) };
  },
});

const items = (list: string | null | undefined): string[] => (list ? list.split(',') : []);

function edit({ configs }: Resource, current: StoredConfig, scope: 'topic' | 'broker'): StoredConfig | KafkaError {
  const missing = missingValues(configs.filter(({ configOperation }) => OPERATIONS[configOperation] !== 'delete'));
  if (missing) return missing;
  const config = new Map(Object.entries(current));
  for (const { name, value, configOperation } of configs) {
    const operation = OPERATIONS[configOperation];
    if (!operation) return new KafkaError(ErrorCode.INVALID_REQUEST, `Unknown operation type ${configOperation}`);
    if (operation === 'set') config.set(name, value ?? '');
    if (operation === 'delete') config.delete(name);
    if (operation === 'set' || operation === 'delete') continue;

    const setting = findSetting(scope, name);
    if (!setting) return new KafkaError(ErrorCode.INVALID_CONFIG, `Unknown config name: ${name}`);
    if (setting.type !== 'list')
      return new KafkaError(
        ErrorCode.INVALID_CONFIG,
        `Config value ${operation} is not allowed for config key: ${name}`,
      );
    const before = items(config.get(name) ?? setting.default);
    const after =
      operation === 'append'
        ? [...new Set([...before, ...items(value)])]
        : before.filter((item) => !items(value).includes(item));
    config.set(name, after.join(','));
  }
  return Object.fromEntries(config);
}
