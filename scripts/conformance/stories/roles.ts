// Which application each start of a client runs, as a story's steps change it.
import type { ClientChange } from '../../../src/model/client-steps';
import type { StartConsumer, StartProducer, Step } from '../../../src/model/steps';
import type { Story } from './story';

export type Role = StartConsumer | StartProducer;

function changed(role: Role, { config, topics, pattern, commit }: ClientChange): Role {
  const subscription = topics || pattern ? { topics, pattern } : {};
  return { ...role, ...subscription, ...(commit && { commit }), config: { ...role.config, ...config } };
}

/** For each step, the clients that it starts, in order. */
export function startsOf({ steps }: Story): Map<Step, Role[]> {
  const latest = new Map<unknown, Role>();
  const again = (name: unknown, change: ClientChange = {}): Role[] => {
    const role = latest.get(name);
    return role ? [changed(role, change)] : [];
  };
  const startedBy = (step: Step): Role[] => {
    if ('startConsumer' in step) return [step.startConsumer];
    if ('startProducer' in step) return [step.startProducer];
    if ('restart' in step) return again(step.restart);
    if ('restartWith' in step) return again(step.restartWith.node, step.restartWith);
    if (!('rollingRestart' in step)) return [];
    const members = [...latest.values()].filter((role) => 'group' in role && role.group === step.rollingRestart.group);
    return members.flatMap(({ name }) => again(name, step.rollingRestart));
  };
  return new Map(
    steps.map((step) => {
      const roles = startedBy(step);
      for (const role of roles) latest.set(role.name, role);
      return [step, roles];
    }),
  );
}

export const rolesOf = (story: Story): Role[] => [...startsOf(story).values()].flat();
