// The events of KRaft mode in plain English.
import { formatDuration } from './duration';
import { brokerName, partitionName } from './names';
import type { QuorumEvent, QuorumEventTypes } from './quorum-events';
import { listed } from './wording-parts';

const list = (ids: readonly number[]): string => `[${ids.join(', ')}]`;

function electionStarted({ node, epoch, trigger, timeoutMs }: QuorumEventTypes['electionStarted']): string {
  const waited = formatDuration(timeoutMs ?? 0);
  return {
    'fetch-timeout': `${node} has had no answer from the quorum's leader for ${waited}, and asks for pre-votes`,
    'election-timeout': `${node} has known no leader for ${waited}, and asks for pre-votes`,
    'leader-resigned': `${node} was told that the leader has resigned, and asks for pre-votes`,
    'pre-vote-won': `${node} has a majority of pre-votes, and stands for election in epoch ${epoch}`,
  }[trigger];
}

function voteCast({ node, candidate, epoch, preVote, refusal }: QuorumEventTypes['voteCast']): string {
  const vote = preVote ? 'its pre-vote' : `its vote in epoch ${epoch}`;
  if (refusal === null) return `${node} gave ${candidate} ${vote}`;
  const why = {
    'has-leader': 'it still has a leader',
    'log-behind': `the log of ${candidate} is behind its own`,
    'already-voted': 'it has voted already',
  }[refusal];
  return `${node} refused ${candidate} ${vote}: ${why}`;
}

function resigned({ node, epoch, why, timeoutMs }: QuorumEventTypes['quorumLeaderResigned']): string {
  const reason = {
    'no-majority': `no majority has fetched from it for ${formatDuration(timeoutMs ?? 0)}`,
    shutdown: 'it is shutting down',
    restart: 'a leader that restarts must be elected anew',
    'newer-epoch': 'it has heard of a later epoch',
  }[why];
  return `${node} gave up leading epoch ${epoch}: ${reason}`;
}

function registration({ broker, epoch, change, unclean }: QuorumEventTypes['brokerRegistration']): string {
  const name = brokerName(broker);
  return {
    registered: `${name} registered with broker epoch ${epoch}${unclean ? ', after an unclean shutdown' : ''}`,
    unfenced: `${name} is unfenced: it has caught up with the metadata log, and may lead`,
    fenced: `${name} is fenced: it leads nothing, and clients are no longer told of it`,
    'controlled-shutdown': `${name} is in controlled shutdown`,
  }[change];
}

export function describeQuorumEvent(event: QuorumEvent): string {
  switch (event.type) {
    case 'electionStarted':
      return electionStarted(event);
    case 'voteCast':
      return voteCast(event);
    case 'quorumLeaderElected':
      return `${event.node} leads the quorum in epoch ${event.epoch}, elected by ${listed(event.votes)}`;
    case 'controllerActivated':
      return `${event.node} became the active controller (epoch ${event.epoch})`;
    case 'quorumLeaderResigned':
      return resigned(event);
    case 'quorumLeaderFound':
      return `${event.node} fetches the metadata log from ${event.leader} (epoch ${event.epoch})`;
    case 'metadataTruncated': {
      const { node, fromOffset, toOffset } = event;
      const offsets = fromOffset - toOffset === 1 ? `offset ${toOffset}` : `offsets ${toOffset}–${fromOffset - 1}`;
      return `${node} dropped ${offsets} of the metadata log: never committed`;
    }
    case 'snapshotFetched':
      return `${event.node} fetched a snapshot of the metadata below offset ${event.endOffset}`;
    case 'brokerSessionExpired':
      return `${event.controller} has had no heartbeat from ${brokerName(event.broker)} for ${formatDuration(event.timeoutMs)}`;
    case 'brokerRegistration':
      return registration(event);
    case 'registrationRefused':
      return `${event.controller} will not register ${brokerName(event.broker)} yet: the session of its last process still lives`;
    case 'brokerGaveUp': {
      const [name, waited] = [brokerName(event.broker), formatDuration(event.timeoutMs)];
      return event.on === 'registration'
        ? `${name} could not register with the quorum within ${waited}`
        : `${name} got no leave to stop within ${waited}, and stops without it`;
    }
    case 'elrChanged':
      return `${partitionName(event.topic, event.partition)} has ${event.elr.length > 0 ? `the eligible leader replicas ${list(event.elr)}` : 'no eligible leader replicas now'}`;
  }
}
