import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { LessonView } from '../../src/model/reader-messages';
import { Button, Icon } from '../common/controls';
import { CoordinatorWidget } from './coordinator-widget';
import { Footer } from './footer';
import { send } from './host';
import { Prediction } from './prediction';
import { Task } from './task';
import { Words } from './words';

function Header({ title, outline, index }: LessonView): VNode {
  return (
    <header>
      <div class="title">
        <h1>{title}</h1>
        <span class="count">
          Step {index + 1} of {outline.length}
        </span>
        <Button appearance="icon" icon="discard" label="Restart this lab" onClick={() => send({ type: 'restart' })} />
      </div>
      <nav aria-label="Steps">
        {outline.map((step, at) => (
          <button
            class={step.finished ? 'finished' : ''}
            title={step.title}
            aria-label={`Step ${at + 1}: ${step.title}${step.finished ? ', finished' : ''}`}
            aria-current={at === index ? 'step' : undefined}
            disabled={!step.reachable}
            onClick={() => send({ type: 'go', index: at })}
          />
        ))}
      </nav>
    </header>
  );
}

function StepBody({ step, goal, intro, outline, index, language }: LessonView): VNode {
  const main = useRef<HTMLElement>(null);
  const revealed = step.reveal !== undefined;
  const stage = revealed ? 'revealed' : step.prediction?.chosen ? 'predicted' : 'new';
  const lastStage = useRef(stage);

  // What comes next in a step is often below the fold. `scrollIntoView` would move VS Code's own frame too.
  useEffect(() => {
    const page = main.current;
    const from = lastStage.current;
    lastStage.current = stage;
    if (!page || from === stage) return;
    const outcome = page.querySelector<HTMLElement>('.outcome');
    if (outcome) page.scrollTo({ top: outcome.offsetTop - 8 });
    else if (step.task) page.scrollTo({ top: page.scrollHeight });
  }, [stage]);

  const { prediction, task, widget, reveal } = step;
  return (
    <main ref={main} lang={language} tabIndex={0}>
      {goal.length > 0 && (
        <section class="goal" aria-label="Goal">
          <h2 class="card-title">Goal</h2>
          <Words text={goal} />
        </section>
      )}
      <Words text={intro} />
      <h2 class="step-title">{step.title}</h2>
      <Words text={step.text} />
      {widget && <CoordinatorWidget widget={widget} />}
      {prediction && (
        <Prediction prediction={prediction} locked={step.phase !== 'ready' && prediction.chosen !== null} />
      )}
      {task && <Task task={task} step={step} />}
      <div aria-live="polite">
        {reveal && reveal.length > 0 && (
          <section class="reveal outcome" aria-label="Explanation">
            <h3 class="card-title">
              <Icon name="lightbulb" /> {step.playable ? 'What happened' : 'Explanation'}
            </h3>
            <Words text={reveal} />
          </section>
        )}
      </div>
      {index === outline.length - 1 && outline.every(({ finished }) => finished) && (
        <p class="finished-lab">
          <Icon name="pass-filled" /> You have finished this lab.
        </p>
      )}
    </main>
  );
}

export function LessonPage({ view }: { view: LessonView }): VNode {
  return (
    <div class="lesson" aria-busy={view.busy}>
      <Header {...view} />
      <StepBody key={view.step.id} {...view} />
      <Footer view={view} />
    </div>
  );
}
