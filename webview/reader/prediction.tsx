import type { VNode } from 'preact';
import type { PredictionView } from '../../src/model/reader-messages';
import { Icon, RadioGroup } from '../common/controls';
import { send } from './host';
import { plainText, Words } from './words';

type Answer = PredictionView['answers'][number];

function Verdict({ answer, chosen }: { answer: Answer; chosen: boolean }): VNode {
  const correct = answer.verdict?.correct ?? false;
  return (
    <div class={`verdict ${correct ? 'correct' : 'wrong'} ${chosen ? 'chosen' : ''}`}>
      <Icon name={correct ? 'pass-filled' : 'close'} label={correct ? 'Right answer' : 'Wrong answer'} />
      <div>
        {chosen && <p class="yours">{correct ? 'You were right' : 'Your answer'}</p>}
        <Words class="answer" text={answer.text} />
        <Words text={answer.verdict?.why ?? []} />
      </div>
    </div>
  );
}

function Verdicts({ answers, chosen }: PredictionView): VNode {
  const matters = ({ id, verdict }: Answer): boolean => id === chosen || verdict?.correct === true;
  const first = answers.filter(matters).sort((a, b) => Number(b.id === chosen) - Number(a.id === chosen));
  const others = answers.filter((answer) => !matters(answer));
  const show = (answer: Answer): VNode => <Verdict key={answer.id} answer={answer} chosen={answer.id === chosen} />;
  return (
    <>
      {first.map(show)}
      {others.length > 0 && (
        <details>
          <summary>{others.length === 1 ? 'Why not the other answer?' : 'Why not the others?'}</summary>
          {others.map(show)}
        </details>
      )}
    </>
  );
}

export function Prediction({ prediction, locked }: { prediction: PredictionView; locked: boolean }): VNode {
  const { question, answers, chosen } = prediction;
  const revealed = answers.some(({ verdict }) => verdict);
  return (
    <section class={`card prediction ${revealed ? 'outcome' : ''}`} aria-label="Prediction">
      <h3 class="card-title">
        <Icon name="question" /> Predict
      </h3>
      <Words class="question" text={question} />
      {revealed ? (
        <Verdicts {...prediction} />
      ) : (
        <RadioGroup
          label={plainText(question)}
          value={chosen}
          disabled={locked}
          options={answers.map(({ id, text }) => ({ value: id, label: <Words text={text} /> }))}
          onChange={(answer) => send({ type: 'answer', answer })}
        />
      )}
    </section>
  );
}
