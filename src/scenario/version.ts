// Settings differ between Kafka 3.9 and 4. A step's schema knows no mode, so what depends on one is checked here.
import { type Config, named, type Step } from '../model/steps';
import {
  checkSettings,
  type ClientName,
  LEGACY_CONSUMER,
  type Mode,
  type Scope,
  type SettingProblem,
} from '../settings';
import { type InputProblem, type Path, under } from './problems';

/** What is wrong in both versions. */
export function problemsInAnyMode(scope: Scope, given?: Config, client?: ClientName): SettingProblem[] {
  const newer = checkSettings(scope, given, { client, mode: 'kraft' });
  return checkSettings(scope, given, { client }).flatMap((problem) => {
    const other = newer.find(({ name }) => name === problem.name);
    if (!other) return [];
    return problem.kind === 'unknown' && other.kind !== 'unknown' ? other : problem;
  });
}

export function configProblems(
  scope: Scope,
  given: Config | undefined,
  mode?: Mode,
  client?: ClientName,
): InputProblem[] {
  return checkSettings(scope, given, { mode, client }).map(({ name, kind, message }) => ({
    message,
    path: ['config', name],
    onKey: kind === 'unknown' || kind === 'not-modelled',
  }));
}

/** For a step that its schema has accepted. */
export function problemsInMode(step: Step, mode?: Mode): InputProblem[] {
  const { name, args } = named(step);
  const at = (problems: InputProblem[], ...path: Path): InputProblem[] => under([name, ...path], problems);
  switch (name) {
    case 'attempt':
      return at(problemsInMode(args, mode));
    case 'createTopic':
    case 'alterTopic':
      return at(configProblems('topic', args.config, mode));
    case 'startProducer':
      return at(configProblems('producer', args.config, mode, args.client));
    case 'startConsumer':
      if (args.client === 'kafka-0.8') return at(configProblems(LEGACY_CONSUMER, args.config));
      return [
        ...at(configProblems('consumer', args.config, mode, args.client)),
        ...at(configProblems('producer', args.forward?.config, mode), 'forward'),
      ];
    default:
      return [];
  }
}
