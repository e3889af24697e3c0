import type { VNode } from 'preact';
import { legacyIdsPath } from '../../../src/model/legacy-groups';
import { brokerName, OFFSETS_TOPIC, partitionName } from '../../../src/model/names';
import type { ClientView, ConsumerView, GroupView } from '../../../src/model/panel-messages';
import { isUp } from '../../../src/model/state';
import { formatAssignment } from '../../../src/model/wording';
import { describeGeneration } from '../../../src/model/wording-consumer-protocol';
import { describeGroupState } from '../../../src/model/wording-observed';
import { Icon } from '../../common/controls';
import { sameSelection, toggleSelection } from '../host';
import { TRANSACTION_WORDS } from '../timeline/looks';
import { Flags, flagsOf, More, NodeBox, Software, type Flag, type Selecting } from './cards';
import { groupKey } from './routes';

export function ClientCard({ client, selection }: Selecting & { client: ClientView }): VNode {
  const { sent, transaction } = client;
  return (
    <NodeBox class="card client" view={client} selection={selection}>
      <Software view={client} />
      {sent && <span class="detail clipped">{sent.acked} acked</span>}
      {sent && sent.failed > 0 && <span class="detail clipped tone-bad">{sent.failed} failed</span>}
      {transaction && (
        <span class="detail clipped transaction" title={`Transactional id ${transaction.id}: ${transaction.state}`}>
          {TRANSACTION_WORDS[transaction.state]}
        </span>
      )}
      <Flags flags={flagsOf(client)} />
    </NodeBox>
  );
}

function describeGroup({ group, known, inZooKeeper }: GroupView): string {
  if (!known && inZooKeeper) return `Group ${group} has no coordinator: its members meet under ${legacyIdsPath(group)}`;
  if (!known) return `Group ${group}: no coordinator knows it yet`;
  const { assignor, coordinator, offsetsPartition } = known;
  const home = offsetsPartition === null ? 'its offsets partition' : partitionName(OFFSETS_TOPIC, offsetsPartition);
  return [
    `Group ${group}: ${describeGroupState(known)}${assignor === null ? '' : `, assignor ${assignor}`}.`,
    coordinator === null
      ? `No coordinator: no broker serves ${home}.`
      : `Coordinator: ${brokerName(coordinator)}, the leader of ${home}.`,
  ].join(' ');
}

export function GroupCard({ view, selection }: Selecting & { view: GroupView }): VNode {
  const { group, known, inZooKeeper, consumers } = view;
  const selected = sameSelection({ kind: 'group', group }, selection);
  const description = describeGroup(view);
  const { protocol, generation = null } = known ?? {};
  return (
    <div class={`card group ${selected ? 'selected' : ''}`}>
      <button
        class="group-heading"
        data-anchor={groupKey(group)}
        title={description}
        aria-label={description}
        aria-pressed={selected}
        onClick={() => toggleSelection({ kind: 'group', group }, selection)}
      >
        <b class="clipped">{group}</b>
        {known && (
          <span class={`group-state clipped state-${known.state}`}>{known.state.replace('Rebalance', '')}</span>
        )}
        {inZooKeeper && <span class="generation">Kafka 0.8</span>}
        {generation !== null && (
          <span class="generation">{describeGeneration({ protocol, generation }).replace('generation', 'gen')}</span>
        )}
      </button>
      {known?.coordinator === null && <Flags flags={[{ icon: 'warning', text: 'no coordinator', tone: 'warn' }]} />}
      {consumers.shown.map((consumer) => (
        <ConsumerRow key={consumer.member ?? consumer.node} consumer={consumer} selection={selection} />
      ))}
      <More count={consumers.more} noun="consumer" />
    </div>
  );
}

function consumerFlags(consumer: ConsumerView): Flag[] {
  if (consumer.superseded) return [{ icon: 'close', text: 'old process', tone: 'bad' }];
  const flags = flagsOf(consumer);
  if (consumer.member === null && consumer.assignment?.length)
    flags.push({ icon: 'warning', text: 'not registered', tone: 'warn' });
  if (consumer.activity === 'stalled') flags.push({ icon: 'debug-pause', text: 'stalled', tone: 'warn' });
  return flags;
}

/** What the coordinator has down for it, or what a consumer of Kafka 0.8 has claimed. */
function describeShare({ member, held, assignment, status }: ConsumerView): string {
  if (assignment === null) return 'assignment unknown';
  if (held !== null) return held === 'JoinGroup' ? 'waits in JoinGroup' : 'waits in SyncGroup';
  if (assignment.length === 0 && member === null) return isUp(status) ? 'not a member' : '';
  if (assignment.length === 0) return 'no partitions';
  return formatAssignment(Object.fromEntries(assignment.map(({ topic, partitions }) => [topic, partitions])));
}

function ConsumerRow({ consumer, selection }: Selecting & { consumer: ConsumerView }): VNode {
  const { member, node, leader } = consumer;
  const share = describeShare(consumer);
  const flags = consumerFlags(consumer);
  const name = member ?? node;
  const facts = [name, consumer.software, leader && 'leader of the group', ...flags.map(({ text }) => text), share];
  return (
    <NodeBox
      class={`consumer ${member === null ? 'outsider' : ''} ${consumer.superseded ? 'down' : ''}`}
      view={consumer}
      name={name}
      title={facts.filter(Boolean).join('; ')}
      selection={selection}
    >
      {leader && <Icon name="star-empty" />}
      <Flags flags={flags} />
      <span class="share clipped">{share}</span>
      {consumer.forwardsTo !== null && <span class="detail clipped forward">forwards to {consumer.forwardsTo}</span>}
      <Software view={consumer} />
    </NodeBox>
  );
}
