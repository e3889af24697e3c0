import type { Case } from '../case';
import { administration } from './administration';
import { batches } from './batches';
import { compaction } from './compaction';
import { configs } from './configs';
import { coordinators } from './coordinators';
import { failover } from './failover';
import { fetching } from './fetch';
import { fetchSessions } from './fetch-sessions';
import { groupJoins } from './group-joins';
import { groupStates } from './group-states';
import { groupTimers } from './group-timers';
import { leadership } from './leadership';
import { logOffsets } from './log-offsets';
import { offsets } from './offsets';
import { producing } from './produce';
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
export const AREAS: Readonly<Record<string, readonly Case[]>> = {
  'group-states': groupStates,
  'group-joins': groupJoins,
  'group-timers': groupTimers,
  'static-members': staticMembers,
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
  reassignment,
  administration,
  transactions,
  'transaction-states': transactionStates,
  'transaction-faults': transactionFaults,
  topics,
  configs,
  versions,
};
