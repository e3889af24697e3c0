// Which settings exist depends on the client and on Kafka's version, so they are checked once a step has its shape.
import type { Mode } from '../model/quorum';
import { named, type Config, type StartConsumer, type Step } from '../model/steps';
import { LEGACY_CONSUMER, checkSettings, type Scope, type Target } from '../settings';
import { MAX_PROBLEMS, under, type InputProblem } from './problems';

/** The paths lead from the map that holds `config`. */
export function configProblems(scope: Scope, config: Config | undefined, target: Target): InputProblem[] {
  return checkSettings(scope, config, target)
    .slice(0, MAX_PROBLEMS)
    .map(({ name, kind, message }) => ({
      message,
      path: ['config', name],
      ...((kind === 'unknown' || kind === 'not-modelled') && { onKey: true }),
    }));
}

function forwardProblems({ forward }: StartConsumer, mode: Mode | undefined): InputProblem[] {
  if (!forward) return [];
  const { config = {}, transactionalId: id } = forward;
  const problems = configProblems(
    'producer',
    { ...config, ...(id !== undefined && { 'transactional.id': id }) },
    { mode },
  );
  const placed = problems.map((problem) =>
    String(problem.path[1]) in config ? problem : { ...problem, path: ['transactionalId'] },
  );
  return under(['forward'], placed);
}

/** The paths lead from the step's arguments. A change to a client is checked when it is made, with what it has then. */
export function settingProblems(step: Step, mode: Mode | undefined): InputProblem[] {
  const { name, args } = named(step);
  switch (name) {
    case 'attempt':
      return under([named(args).name], settingProblems(args, mode));
    case 'createTopic':
    case 'alterTopic':
      return configProblems('topic', args.config, { mode });
    case 'startProducer':
      return configProblems('producer', args.config, { mode, client: args.client });
    case 'startConsumer':
      if (args.client === 'kafka-0.8') return configProblems(LEGACY_CONSUMER, args.config, {});
      return [
        ...configProblems('consumer', args.config, { mode, client: args.client }),
        ...forwardProblems(args, mode),
      ];
    default:
      return [];
  }
}
