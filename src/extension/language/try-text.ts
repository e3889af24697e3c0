// What Try this config says of a trial.
import { Document, visit } from 'yaml';
import type { Trial } from '../../config/rules/trial';
import { checkHeader } from '../../scenario/steps';

export function refusalOf({ refusal, subject, header }: Trial): string | undefined {
  if (refusal) return `This ${subject} would not start: ${refusal}`;
  const checked = checkHeader(header);
  return checked.ok ? undefined : `Kafka Lab cannot run this config: ${checked.problems[0]?.message ?? ''}`;
}

function sentences({ summary, carried, leftOut }: Trial): string[] {
  return [summary, carried.length > 0 ? `Carried over: ${carried.join(', ')}.` : 'It runs on defaults.', ...leftOut];
}

export const reportOf = (trial: Trial): string => sentences(trial).join(' ');

/** As a scenario file, to change and run again. */
export function trialText(trial: Trial): string {
  const document = new Document({ ...trial.header, steps: trial.steps }, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list, { length }) {
      list.flow = length > 3;
    },
  });
  const comments = ['Save this as NAME.kafka-lab.yaml to run it.', ...sentences(trial)];
  return `${comments.map((line) => `# ${line}\n`).join('')}${document.toString()}`;
}
