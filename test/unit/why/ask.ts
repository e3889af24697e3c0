import assert from 'node:assert/strict';
import type { Cluster } from '../../../src/engine/cluster';
import { explain } from '../../../src/engine/view/why';
import type { Question } from '../../../src/model/why';
import { checkScenario } from '../../support/scenario';

/** The parts of an answer, each as one text. */
export function ask(run: Cluster | string, question: Question = { group: 'g' }) {
  const answer = explain(typeof run === 'string' ? checkScenario(run) : run, question);
  const links = answer.chains.flatMap((chain) => chain.links);
  return {
    title: answer.title,
    summary: answer.summary.join('\n'),
    chain: links.map(({ text, note }) => `${text}${note === null ? '' : ` [${note}]`}`).join('\n'),
    settings: links
      .flatMap(({ settings }) => settings.map(({ owner, name, value }) => `${owner}: ${name} = ${value}`))
      .join('\n'),
    remedies: answer.remedies.map(({ text, copy = '' }) => `${text}\n${copy}`).join('\n'),
  };
}

type Parts = ReturnType<typeof ask>;

export function says(answer: Parts, expected: Partial<Record<keyof Parts, RegExp>>): void {
  for (const [part, pattern] of Object.entries(expected)) assert.match(answer[part as keyof Parts], pattern);
}
