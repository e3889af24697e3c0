import type { VNode } from 'preact';
import type { Procedure, ReplicasView } from '../../../src/model/inspector-replication';
import { brokerName } from '../../../src/model/names';
import { counted } from '../../../src/model/wording';
import { Icon } from '../../common/controls';
import { Note, Section, type PictureProps } from '../parts';
import { History, Time } from './moments';
import { Key, Logs } from './replica-logs';
import './replicas.css';

export function Replicas({ view }: PictureProps<'replicas'>): VNode {
  const { leader, leaderEpoch, isr, minIsr, moreReplicas, moreReaders, procedure, history } = view;
  const leadership = leader < 0 ? 'No leader' : `Leader ${leader}`;
  const rest = [
    moreReplicas > 0 && counted(moreReplicas, 'replica'),
    moreReaders > 0 && counted(moreReaders, 'reader'),
  ];
  return (
    <>
      <Section
        title={`${leadership} · epoch ${leaderEpoch} · ISR [${isr.join(', ')}]`}
        aside={view.deleting ? 'being deleted' : `acks=all needs an ISR of ${minIsr} or more`}
      >
        <Logs view={view} />
        {rest.some(Boolean) && <p class="muted">Not shown: {rest.filter(Boolean).join(' and ')}.</p>}
        <Key view={view} />
        {(view.deleting ? [] : warningsOf(view)).map((text) => (
          <Note key={text} icon="warning">
            {text}
          </Note>
        ))}
      </Section>
      {procedure && <Phases procedure={procedure} />}
      <History moments={history} />
    </>
  );
}

function warningsOf({ leader, leaderEpoch, isr, minIsr, replicas }: ReplicasView): string[] {
  const stale = replicas
    .filter(({ role }) => role === 'staleLeader')
    .map(({ broker, leaderEpoch: own }) => {
      return `${brokerName(broker)} has not heard of epoch ${leaderEpoch}, and still acts as the leader of epoch ${own ?? ''}.`;
    });
  if (leader < 0) return [...stale, 'The partition has no leader, so clients have nowhere to send.'];
  if (isr.length >= minIsr) return stale;
  return [...stale, 'The ISR is below min.insync.replicas: acks=all is refused, and the high watermark stands still.'];
}

function Phases({ procedure: { title, phases } }: { procedure: Procedure }): VNode {
  const ahead = phases.findIndex(({ timeMs }) => timeMs === null);
  return (
    <Section title={title} aside={ahead < 0 ? 'done' : 'under way'}>
      <ol class="moments procedure">
        {phases.map(({ text, timeMs }, index) => (
          <li key={text} class={timeMs !== null ? 'good' : index === ahead ? 'warn' : 'plain ahead'}>
            {timeMs !== null ? (
              <Icon name="pass-filled" label="Done" />
            ) : (
              <Icon name={index === ahead ? 'watch' : 'circle-large'} label={index === ahead ? 'Waiting' : 'Ahead'} />
            )}
            <span>{text}</span>
            {timeMs !== null && <Time ms={timeMs} />}
          </li>
        ))}
      </ol>
    </Section>
  );
}
