import type { VNode } from 'preact';
import type { LedgerLine } from '../../../src/model/inspector-replication';
import { counted } from '../../../src/model/wording';
import { Button, Icon } from '../../common/controls';
import { send } from '../host';
import { Empty, Note, Section, type PictureProps, type Tone } from '../parts';
import './ledger.css';
import { Time } from './moments';

const KINDS: Record<LedgerLine['kind'], { name: string; icon: string; tone: Tone; meaning: string }> = {
  acked: { name: 'acknowledged', icon: 'check', tone: 'good', meaning: 'Producers were told that these are stored.' },
  lost: { name: 'lost', icon: 'error', tone: 'bad', meaning: 'Acknowledged, and then gone from the log.' },
  duplicated: { name: 'stored twice', icon: 'copy', tone: 'warn', meaning: 'Extra copies of one send.' },
  reprocessed: { name: 'processed again', icon: 'sync', tone: 'warn', meaning: 'Extra deliveries to one group.' },
  skipped: { name: 'skipped', icon: 'debug-step-over', tone: 'bad', meaning: 'A group moved past these unprocessed.' },
};

export function Ledger({ view }: PictureProps<'ledger'>): VNode {
  const { totals, troubles, acknowledged, moreTroubles, moreAcknowledged } = view;
  const kinds = Object.keys(KINDS) as LedgerLine['kind'][];
  const unknown = Object.values(totals).includes(null);
  return (
    <>
      <dl class="ledger-totals">
        {kinds.map((kind) => (
          <div key={kind} class={totals[kind] ? KINDS[kind].tone : 'is-nil'} title={KINDS[kind].meaning}>
            <dt>{KINDS[kind].name}</dt>
            <dd>{totals[kind]?.toLocaleString('en') ?? '?'}</dd>
          </div>
        ))}
      </dl>
      {unknown && (
        <Note>A “?” cannot be known: a broker sees neither a real client’s retries nor what it processes.</Note>
      )}
      <Section title="What went wrong" aside={troubles.length > 1 ? 'newest first' : undefined}>
        {troubles.length > 0 ? (
          <Lines lines={troubles} more={moreTroubles} />
        ) : (
          <Empty>{unknown ? 'Nothing that the brokers can see.' : 'Nothing so far.'}</Empty>
        )}
      </Section>
      {acknowledged.length > 0 && (
        <Section title="Acknowledged">
          <Lines lines={acknowledged} more={moreAcknowledged} />
        </Section>
      )}
    </>
  );
}

function Lines({ lines, more }: { lines: readonly LedgerLine[]; more: number }): VNode {
  return (
    <ol class="moments ledger-lines">
      {lines.map(({ id, timeMs, kind, text, event, cause, origin }) => (
        <li key={id} class={KINDS[kind].tone}>
          <Icon name={KINDS[kind].icon} />
          <div>
            <p class={kind === 'acked' ? '' : 'ledger-trouble'}>
              <span>{text}</span>
              <Time ms={timeMs} />
            </p>
            {(
              [
                ['Because', cause],
                ['It began with', origin],
              ] as const
            ).map(
              ([lead, moment]) =>
                moment && (
                  <p key={lead}>
                    <span>
                      <span class="muted">{lead}:</span> {moment.text}
                    </span>
                    <Time ms={moment.timeMs} />
                  </p>
                ),
            )}
            {event !== null && (
              <Button
                class="ledger-why"
                appearance="secondary"
                label={`Why? ${text}`}
                onClick={() => send({ type: 'why', event })}
              >
                Why?
              </Button>
            )}
          </div>
        </li>
      ))}
      {more > 0 && <li class="muted">and {counted(more, 'earlier line')}</li>}
    </ol>
  );
}
