import type { Mode } from '../../modes';
import type { Case } from '../case';
import { administration } from './administration';
import { batches } from './batches';
import { compaction } from './compaction';
import { configs } from './configs';
import { consumerProtocol } from './consumer-protocol';
import { coordinators } from './coordinators';
import { eligibleLeaders } from './eligible-leaders';
import { failover } from './failover';
import { fencing } from './fencing';
import { fetching } from './fetch';
import { fetchSessions } from './fetch-sessions';
import { groupJoins } from './group-joins';
import { groupStates } from './group-states';
import { groupTimers } from './group-timers';
import { leadership } from './leadership';
import { logOffsets } from './log-offsets';
import { offsets } from './offsets';
import { producing } from './produce';
import { quorum } from './quorum';
import { reassignment } from './reassignment';
import { replication } from './replication';
import { retention } from './retention';
import { segments } from './segments';
import { staticMembers } from './static-members';
import { topics } from './topics';
import { transactionFaults } from './transaction-faults';
import { transactionStates } from './transaction-states';
import { transactions } from './transactions';
import { truncation } from './truncation';
import { versions } from './versions';

/** The cases, by the name of their file and of their fixture. */
const AREAS: Readonly<Record<string, readonly Case[]>> = {
  'group-states': groupStates,
  'group-joins': groupJoins,
  'group-timers': groupTimers,
  'static-members': staticMembers,
  'consumer-protocol': consumerProtocol,
  offsets,
  coordinators,
  produce: producing,
  batches,
  fetch: fetching,
  'fetch-sessions': fetchSessions,
  'log-offsets': logOffsets,
  segments,
  retention,
  compaction,
  replication,
  leadership,
  failover,
  truncation,
  quorum,
  fencing,
  'eligible-leaders': eligibleLeaders,
  reassignment,
  administration,
  transactions,
  'transaction-states': transactionStates,
  'transaction-faults': transactionFaults,
  topics,
  configs,
  versions,
};

/** The areas that have cases for that mode, each case under the title that it has there. */
export function areasOf(mode: Mode): [area: string, cases: Case[]][] {
  const titled = (each: Case): Case => (mode === 'kraft' ? { ...each, title: each.kraftTitle ?? each.title } : each);
  return Object.entries(AREAS)
    .map(([area, cases]): [string, Case[]] => [area, cases.filter(({ only = mode }) => only === mode).map(titled)])
    .filter(([, cases]) => cases.length > 0);
}
