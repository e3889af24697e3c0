import type { VNode } from 'preact';
import { isInternalTopic, OFFSETS_TOPIC, partitionName, TRANSACTIONS_TOPIC } from '../../../src/model/names';
import type { BrokerView, NodeView, ReplicaRole, TopicReplicas } from '../../../src/model/panel-messages';
import type { Selection } from '../../../src/model/selection';
import { isUp } from '../../../src/model/state';
import { foldControllers } from '../../../src/model/wording-metadata';
import { Icon } from '../../common/controls';
import { sameSelection, toggleSelection } from '../host';
import { Flags, flagsOf, isNodeSelected, More, NodeBox, type Flag, type Selecting } from './cards';

/** With more brokers than this, each is a small tile and only the selected one a full card. */
export const FULL_CARDS = 5;

export const ROLE_WORDS: Record<ReplicaRole, string> = {
  leader: 'leader',
  inSync: 'in sync',
  outOfSync: 'out of sync',
  leaderless: 'no leader',
};

export const ROLES = Object.keys(ROLE_WORDS) as ReplicaRole[];

const describeCounts = (counts: Record<ReplicaRole, number>): string =>
  ROLES.flatMap((role) => (counts[role] > 0 ? `${ROLE_WORDS[role]}: ${counts[role]}` : [])).join(', ');

export function ZooKeeperCard(props: Selecting & { view: NodeView; brokers: readonly BrokerView[] }): VNode {
  const { view, brokers, selection } = props;
  const ids = brokers.filter(({ registered }) => registered).map(({ id }) => id);
  const listed = brokers.length > FULL_CARDS ? `${ids.length}/${brokers.length}` : ids.join(' ') || 'none';
  return (
    <NodeBox class="card zookeeper" view={view} name="ZooKeeper" selection={selection}>
      <span class="detail clipped">
        /brokers/ids <b>{listed}</b>
      </span>
      <Flags flags={flagsOf(view)} />
    </NodeBox>
  );
}

function brokerFlags(broker: BrokerView, controllers: readonly string[]): Flag[] {
  const note = (text: string): Flag => ({ icon: 'watch', text, tone: 'muted' });
  const { cutFrom } = broker;
  const flags = flagsOf({ ...broker, cutFrom: cutFrom === 'all' ? cutFrom : foldControllers(cutFrom, controllers) });
  if (broker.sighting !== undefined) return flags;
  if (broker.awaitingExpiry) flags.push(note('starts once its session expires'));
  else if (broker.error && broker.registered) flags.push(note('its old session still lives'));
  else if (broker.fenced) flags.push({ icon: 'warning', text: 'fenced', tone: 'warn' });
  else if (!isUp(broker.status) && broker.registered)
    flags.push(note(controllers.length > 0 ? 'not fenced yet' : 'still registered'));
  else if (isUp(broker.status) && !broker.registered)
    flags.push({ icon: 'warning', text: 'not registered', tone: 'warn' });
  return flags;
}

type BrokerProps = Selecting & { controllers: readonly string[] };

export function Brokers({ brokers, ...rest }: BrokerProps & { brokers: readonly BrokerView[] }): VNode {
  const tiled = brokers.length > FULL_CARDS;
  const opened = tiled ? brokers.filter(({ node }) => isNodeSelected(node, rest.selection)) : brokers;
  return (
    <>
      {tiled && (
        <div class="tiles">
          {brokers.map((broker) => (
            <BrokerTile key={broker.id} broker={broker} {...rest} />
          ))}
        </div>
      )}
      {opened.map((broker) => (
        <BrokerCard key={broker.id} broker={broker} {...rest} />
      ))}
    </>
  );
}

function BrokerCard({ broker, controllers, selection }: BrokerProps & { broker: BrokerView }): VNode {
  const { coordinates, topics } = broker;
  return (
    <NodeBox class="card broker" view={broker} selection={selection}>
      {broker.controller && <span class="role controller">controller</span>}
      {coordinates.length > 0 && (
        <span class="role clipped">
          coordinates {coordinates.length > 3 ? `${coordinates.length} groups` : coordinates.join(', ')}
        </span>
      )}
      <Flags flags={brokerFlags(broker, controllers)} />
      {topics.shown.length > 0 && (
        <div class="topics">
          {topics.shown.map((topic) => (
            <Replicas key={topic.topic} entry={topic} selection={selection} />
          ))}
          <More count={topics.more} noun="topic" />
        </div>
      )}
    </NodeBox>
  );
}

function BrokerTile({ broker, controllers, selection }: BrokerProps & { broker: BrokerView }): VNode {
  const { node, controller, coordinates, counts } = broker;
  const flags = brokerFlags(broker, controllers);
  const title = [
    node,
    ...flags.map(({ text }) => text),
    controller && 'controller',
    coordinates.length > 0 && `coordinates ${coordinates.join(', ')}`,
    describeCounts(counts),
  ];
  return (
    <NodeBox
      class="card tile"
      view={broker}
      name={`${broker.id}`}
      title={title.filter(Boolean).join('; ')}
      selection={selection}
    >
      {flags[0] && <Icon name={flags[0].icon} class={`tone-${flags[0].tone}`} />}
      {controller && <Icon name="star-full" class="tone-accent" />}
      {!flags[0] && coordinates.length > 0 && <Icon name="organization" class="tone-muted" />}
      <div class="shares" aria-hidden="true">
        {ROLES.map(
          (role) => counts[role] > 0 && <i key={role} class={`replica ${role}`} style={{ flexGrow: counts[role] }} />,
        )}
      </div>
    </NodeBox>
  );
}

/** Where room is short, an internal topic keeps only the word that tells it from the other. */
function TopicName({ topic }: { topic: string }): VNode {
  const word = topic === OFFSETS_TOPIC ? 'offsets' : topic === TRANSACTIONS_TOPIC ? 'transaction' : undefined;
  if (word === undefined) return <>{topic}</>;
  const [before, after] = topic.split(word);
  return (
    <>
      <span class="affix">{before}</span>
      {word}
      <span class="affix">{after}</span>
    </>
  );
}

function Replicas({ entry: { topic, counts, replicas }, selection }: Selecting & { entry: TopicReplicas }): VNode {
  const pressable = (thing: Selection): { 'aria-pressed': boolean; onClick: () => void } => ({
    'aria-pressed': sameSelection(thing, selection),
    onClick: () => toggleSelection(thing, selection),
  });
  const internal = isInternalTopic(topic);
  const counted = replicas ? [] : ROLES.filter((role) => counts[role] > 0 && !(internal && role === 'inSync'));
  return (
    <div class={`topic ${internal ? 'internal' : ''}`}>
      <button
        class="topic-name clipped"
        title={`${topic}: ${describeCounts(counts)}`}
        {...pressable({ kind: 'topic', topic })}
      >
        <TopicName topic={topic} />
      </button>
      {replicas?.map(({ partition, role }) => {
        const label = `${partitionName(topic, partition)}: ${ROLE_WORDS[role]}`;
        return (
          <button
            key={partition}
            class={`replica ${role}`}
            title={label}
            aria-label={label}
            {...pressable({ kind: 'partition', topic, partition })}
          >
            {partition}
          </button>
        );
      })}
      {counted.map((role) => (
        <span key={role} class="count" role="img" title={`${ROLE_WORDS[role]}: ${counts[role]}`}>
          <i class={`replica ${role}`} />×{counts[role]}
        </span>
      ))}
    </div>
  );
}
