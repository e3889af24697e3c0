import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { javaHashCode, kafkaAbs, offsetsPartitionFor } from '../../src/model/group-hash';
import { OFFSETS_TOPIC, partitionName } from '../../src/model/names';
import type { CoordinatorWidgetView } from '../../src/model/reader-messages';
import { TextField } from '../common/controls';

/** The protocol gives a string's length 16 bits. */
const LONGEST_ID = 32_767;

function Row({ name, how, children }: { name: string; how: string; children: ComponentChildren }): VNode {
  return (
    <div class="row">
      <dt>
        {name} <span class="how">{how}</span>
      </dt>
      <dd>{children}</dd>
    </div>
  );
}

function coordinatorOf({ leaders, down }: CoordinatorWidgetView, partition: number): { broker: string; note?: string } {
  const leader = leaders?.[partition];
  if (leader === undefined) return { broker: 'none yet', note: `${OFFSETS_TOPIC} does not exist yet.` };
  if (leader < 0) return { broker: 'none', note: 'That partition has no leader now.' };
  const note = down.includes(leader) ? 'That broker is down, but the metadata still names it.' : undefined;
  return { broker: `broker ${leader}`, note };
}

/** Works out any group's coordinator, from the leaders of the cluster on screen. */
export function CoordinatorWidget({ widget }: { widget: CoordinatorWidgetView }): VNode {
  const [group, setGroup] = useState(widget.group);
  const hash = javaHashCode(group);
  const partition = offsetsPartitionFor(group, widget.partitions);
  const { broker, note } = coordinatorOf(widget, partition);
  const count = widget.leaders?.length ?? widget.partitions;
  const notes = [
    group === '' && 'A consumer cannot join a group with an empty id.',
    hash !== 0 && kafkaAbs(hash) === 0 && 'This hash has no positive twin in 32 bits, so Kafka’s abs gives 0.',
    note,
    count !== widget.partitions &&
      `${OFFSETS_TOPIC} has ${count} partitions now. A broker that starts divides by that.`,
  ];
  return (
    <section class="card widget" aria-label="Coordinator calculator">
      <TextField label="Group id" value={group} maxlength={LONGEST_ID} onInput={setGroup} />
      {widget.examples.length > 0 && (
        <p class="examples">
          Try:
          {widget.examples.map((example) => (
            <button class="link" onClick={() => setGroup(example)}>
              {example}
            </button>
          ))}
        </p>
      )}
      <dl aria-live="polite">
        <Row name="Hash" how="Java’s hashCode()">
          {hash}
        </Row>
        <Row name="Absolute value" how="abs(hash)">
          {kafkaAbs(hash)}
        </Row>
        <Row name="Partition" how={`abs % ${widget.partitions}`}>
          {partition}
        </Row>
        <Row name="Coordinator" how={`leader of ${partitionName(OFFSETS_TOPIC, partition)}`}>
          {broker}
        </Row>
      </dl>
      {notes.map((text) => text && <p class="note">{text}</p>)}
    </section>
  );
}
