import { brokerName, ZOOKEEPER } from '../../model/names';
import type { BrokerState, ClusterState } from '../../model/state';
import { nodeRow, reachesZooKeeper, type NodeDetails } from './node-row';
import { controllersRow, registrationDetails } from './quorum';
import { count, holderOffers, lines, offered, phrase, someOf, sortedEntries, type Row } from './row';

export function brokerRows(state: ClusterState): Row[] {
  return [
    ...Object.entries(state.brokers).map(([id, broker]) => brokerRow(state, Number(id), broker)),
    ...(state.quorum
      ? [controllersRow(state, state.quorum)]
      : [
          controllerRow(state),
          nodeRow(state, ZOOKEEPER, { tooltip: "Holds the cluster's metadata, and a session for each broker." }),
        ]),
    ...realClientsRow(state),
  ];
}

export const whyAborted = (id: number): string =>
  `${brokerName(id)} aborted its start with NodeExistsException: /brokers/ids/${id} still belonged to its old ZooKeeper session. Kafka does not retry.`;

function brokerRow(state: ClusterState, id: number, broker: BrokerState): Row {
  const groups = Object.keys(state.groups).filter((group) => state.groups[group]?.coordinator === id);
  const details = state.quorum ? registrationDetails(broker) : sessionDetails(state, id, broker);
  return nodeRow(state, brokerName(id), {
    ...details,
    description: phrase(details.description, groups.length > 0 && `coordinates ${someOf(groups, 3)}`),
    tooltip: lines(
      details.tooltip,
      groups.length > 0 && `Coordinator of ${count(groups.length, 'group')}: ${someOf(groups, 10)}`,
    ),
  });
}

/** What ZooKeeper knows of a broker, where that is news. */
function sessionDetails(state: ClusterState, id: number, broker: BrokerState): NodeDetails {
  const aborted = broker.error === 'NODE_EXISTS' && !broker.awaitingExpiry;
  const lingers = !broker.up && broker.registered;
  return {
    status: broker.awaitingExpiry ? 'starts after expiry' : aborted ? 'start aborted' : undefined,
    description: phrase(
      aborted ? (lingers ? 'old session lives' : 'old session gone') : lingers && 'still registered',
      broker.up && !broker.registered && 'not registered',
      state.controller === id && 'controller',
    ),
    tooltip: lines(
      aborted && whyAborted(id),
      aborted && !lingers && 'That session has now expired, so a restart will work.',
      lingers && 'Its ZooKeeper session has not expired yet, so the cluster still counts on it.',
      state.controller === id && 'The controller',
    ),
  };
}

function controllerRow(state: ClusterState): Row {
  const id = state.controller;
  const epoch = state.znodes['/controller_epoch'];
  const row = { key: 'controller', label: 'Controller', icon: 'star-full' };
  if (id === null) {
    const tooltip = 'No broker holds /controller. Leaders cannot change until one does.';
    return { ...row, description: 'none', tooltip, icon: 'star-empty', tone: 'error' };
  }
  const down = state.brokers[id]?.up === false;
  const buttons = holderOffers(state, id, 'Controller');
  return {
    ...row,
    description: phrase(brokerName(id), down && 'down', typeof epoch === 'number' && `epoch ${epoch}`),
    tooltip: lines(
      `${brokerName(id)} holds /controller, and so elects the partitions' leaders.`,
      down && 'It is down. Another broker takes over once its ZooKeeper session has expired.',
    ),
    tone: down ? 'error' : undefined,
    subject: {},
    offers: offered(...buttons, reachesZooKeeper(state, brokerName(id)) && 'cutControllerFromZooKeeper'),
    buttons,
  };
}

function realClientsRow(state: ClusterState): Row[] {
  const clients = sortedEntries(state.nodes).filter(([, node]) => node.kind === 'realClient');
  if (clients.length === 0) return [];
  return [
    {
      key: 'real clients',
      label: 'Real clients',
      tooltip: 'Programs that have connected over TCP, by client id.',
      icon: 'plug',
      expanded: true,
      children: () => clients.map(([name]) => nodeRow(state, name)),
    },
  ];
}
