// The assignors that run in the coordinator.
import type { Broker } from '../../../broker/broker';
import { range } from './range';
import { uniformEqual } from './uniform-equal';
import { uniformUnequal } from './uniform-unequal';
import type { ServerAssignor } from './spec';

export const SERVER_ASSIGNORS = {
  uniform: (spec) => (spec.isHomogeneous ? uniformEqual(spec) : uniformUnequal(spec)),
  range,
} satisfies Record<string, ServerAssignor>;

export type ServerAssignorName = keyof typeof SERVER_ASSIGNORS;

/** `group.consumer.assignors` lists them by name or by class. */
export function offeredAssignors({ config }: Broker): ServerAssignorName[] {
  const names = Object.keys(SERVER_ASSIGNORS) as ServerAssignorName[];
  return config.settings['group.consumer.assignors'].flatMap((given) =>
    names.filter((name) => given === name || given.toLowerCase().endsWith(`.group.assignor.${name}assignor`)),
  );
}
