import { brokerName, partitionName, TRANSACTIONS_TOPIC } from '../../model/names';
import type { ClusterState, TransactionState } from '../../model/state';
import { formatAssignment } from '../../model/wording';
import { holderOffers, lines, phrase, sortedEntries, type Offer, type Row } from './row';

/** One row over all transactional ids, once there is one. */
export function transactionsRow(state: ClusterState): Row[] {
  const transactions = sortedEntries(state.transactions);
  if (transactions.length === 0) return [];
  return [
    {
      key: 'transactions',
      label: 'Transactions',
      tooltip: 'The transactional ids that a coordinator knows.',
      icon: 'git-commit',
      expanded: true,
      children: () => transactions.map(([id, transaction]) => transactionRow(state, id, transaction)),
    },
  ];
}

function transactionRow(state: ClusterState, id: string, transaction: TransactionState): Row {
  const { coordinator, statePartition } = transaction;
  const home = partitionName(TRANSACTIONS_TOPIC, statePartition);
  const down = state.brokers[coordinator ?? -1]?.up !== true;
  const buttons: Offer[] = [...holderOffers(state, coordinator, 'TransactionCoordinator'), 'inspectTransaction'];
  return {
    key: id,
    label: id,
    description: coordinator === null ? 'no coordinator' : `coordinator ${coordinator}${down ? ' (down)' : ''}`,
    tooltip: `The id hashes to ${home}, ${coordinator === null ? 'which has no leader' : `which ${brokerName(coordinator)} leads`}.`,
    icon: down ? 'error' : 'key',
    tone: down ? 'error' : undefined,
    subject: { transactionalId: id },
    offers: buttons,
    buttons,
    expanded: true,
    children: () => [stateRow(transaction)],
  };
}

function stateRow({ state, producerId, producerEpoch, partitions }: TransactionState): Row {
  const added = Object.keys(partitions).length > 0 && formatAssignment(partitions);
  return {
    key: 'state',
    label: state,
    description: phrase(added, `epoch ${producerEpoch}`),
    tooltip: lines(state, `Producer id ${producerId}, epoch ${producerEpoch}`, added && `Partitions added: ${added}`),
    icon: 'pulse',
  };
}
