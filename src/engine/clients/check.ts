// Checks a client as it would be after a change.
import { consumerProblem } from '../../model/client-check';
import type { StartConsumer, StartProducer, StepProblem } from '../../model/steps';
import { LEGACY_CONSUMER, checkSettings, type Mode, type Scope, type Target } from '../../settings';

function settingProblem(
  scope: Scope,
  { config }: StartConsumer | StartProducer,
  target: Target,
): StepProblem | undefined {
  const [problem] = checkSettings(scope, config, target);
  return problem && { message: problem.message, path: ['config', problem.name] };
}

export function changedConsumerProblem(args: StartConsumer, mode: Mode): StepProblem | undefined {
  const { client } = args;
  const setting =
    client === 'kafka-0.8'
      ? settingProblem(LEGACY_CONSUMER, args, {})
      : settingProblem('consumer', args, { client, mode });
  return setting ?? consumerProblem(args);
}

export const changedProducerProblem = (args: StartProducer, mode: Mode): StepProblem | undefined =>
  settingProblem('producer', args, { client: args.client, mode });
