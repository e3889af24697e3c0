// What happens in KRaft mode only. `node`, `candidate`, `leader` and `controller` are names, such as `controller-2`.
// Changes to the metadata, these and `leaderChanged` or `topicCreated` alike, are recorded when they are committed.

export interface QuorumEventTypes {
  /**
   * A voter asks the others for pre-votes or, having won those, for votes. `epoch` is the one it asks in.
   * `timeoutMs` is the length of the timer that ran out. One that keeps asking in vain is recorded once.
   */
  electionStarted: {
    node: string;
    epoch: number;
    preVote: boolean;
    trigger: 'fetch-timeout' | 'election-timeout' | 'leader-resigned' | 'pre-vote-won';
    timeoutMs: number | null;
  };
  /** `refusal` is null for a vote that was granted. The same answer to the same candidate is recorded once. */
  voteCast: {
    node: string;
    candidate: string;
    epoch: number;
    preVote: boolean;
    refusal: 'has-leader' | 'log-behind' | 'already-voted' | null;
  };
  /** `votes` includes its own. */
  quorumLeaderElected: { node: string; epoch: number; votes: readonly string[] };
  /** The leader has committed a record of its own epoch, so it has all that was committed before, and takes requests. */
  controllerActivated: { node: string; epoch: number };
  /** `timeoutMs` is for `no-majority`: how long too few voters have fetched. */
  quorumLeaderResigned: {
    node: string;
    epoch: number;
    why: 'no-majority' | 'shutdown' | 'restart' | 'newer-epoch';
    timeoutMs: number | null;
  };
  /** A controller or a broker has learnt who leads this epoch, and fetches from it. */
  quorumLeaderFound: { node: string; leader: string; epoch: number };
  /** It dropped the offsets from `toOffset` up to `fromOffset`, which were never committed. */
  metadataTruncated: { node: string; fromOffset: number; toOffset: number };
  /** The leader's log no longer reaches back to this node's end, so it took the state below `endOffset` whole. */
  snapshotFetched: { node: string; endOffset: number };

  /** The active controller has had no heartbeat for `broker.session.timeout.ms`, and writes the records that fence. */
  brokerSessionExpired: { broker: number; controller: string; timeoutMs: number };
  /** `epoch` is the broker epoch. `unclean`: its last process did not stop cleanly, so its logs may lack records. */
  brokerRegistration: {
    broker: number;
    epoch: number;
    offset: number;
    change: 'registered' | 'unfenced' | 'fenced' | 'controlled-shutdown';
    unclean: boolean;
  };
  /** DUPLICATE_BROKER_REGISTRATION: the session of its last process still lives. It keeps trying, and is recorded once. */
  registrationRefused: { broker: number; controller: string };
  /** No controller answered, so the broker ends itself, or stops without handing over what it leads. */
  brokerGaveUp: { broker: number; on: 'registration' | 'controlled-shutdown'; timeoutMs: number };
  /** The partition's eligible leader replicas. */
  elrChanged: { topic: string; partition: number; elr: readonly number[]; previous: readonly number[] };
}

export type QuorumEvent = {
  [Type in keyof QuorumEventTypes]: { type: Type } & QuorumEventTypes[Type];
}[keyof QuorumEventTypes];
