import type { VNode } from 'preact';
import type { LabProblem } from '../../src/model/reader-messages';
import { Button, Icon } from '../common/controls';
import { send } from './host';

export function Problems({ file, problems }: { file: string; problems: LabProblem[] }): VNode {
  return (
    <main class="problems">
      <h1>
        <Icon name="error" /> This lab has {problems.length === 1 ? 'a problem' : 'problems'}
      </h1>
      <ul>
        {problems.map(({ line, column, message }) => (
          <li>
            <button class="link" onClick={() => send({ type: 'edit', line, column })}>
              {file}:{line}:{column}
            </button>
            <p>{message}</p>
          </li>
        ))}
      </ul>
      <Button icon="edit" onClick={() => send({ type: 'edit', ...problems[0] })}>
        Edit the text
      </Button>
    </main>
  );
}
