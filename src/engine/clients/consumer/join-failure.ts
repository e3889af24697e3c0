import { ErrorCode, errorName } from '../../../protocol';
import { nativeName } from '../../../settings';
import type { Timer } from '../../sim/timer';
import type { Link } from '../net/link';
import type { ConsumerContext } from './context';

/** What Java says in its next JoinGroup, where it names the class of the exception. */
export function joinFailureReason(errorCode: number): string {
  const isDisconnect = errorCode === ErrorCode.NETWORK_EXCEPTION || errorCode === ErrorCode.REQUEST_TIMED_OUT;
  const words = (isDisconnect ? 'DISCONNECT' : errorName(errorCode)).split('_');
  return `rebalance failed due to ${words.map((word) => word.charAt(0) + word.slice(1).toLowerCase()).join('')}Exception`;
}

/** Closes the connection when the client has waited long enough for the answer to the JoinGroup that it sends now. */
export function joinDeadline(
  { process, sim, settings, profile, who, application }: ConsumerContext,
  link: Link,
): Timer {
  const rebalanceTimeoutMs = settings['rebalance.timeout.ms'];
  const { ms, setting } = profile.joinTimeout(settings['request.timeout.ms'], rebalanceTimeoutMs);
  return process.after(ms, () => {
    const fault = sim.network.silencedBy(link.host, process.name);
    // A client that polls has no rebalance timeout of its own.
    const given =
      setting === 'rebalance.timeout.ms' && settings['max.poll.interval.ms'] === rebalanceTimeoutMs
        ? 'max.poll.interval.ms'
        : setting;
    const own = nativeName(profile.name, 'consumer', given);
    if (fault === null) sim.record({ type: 'joinAbandoned', ...who, timeoutMs: ms, setting: own, rebalanceTimeoutMs });
    else sim.cause = fault;
    const { cause } = sim;
    if (profile.reportsJoinTimeout) application.report('REQUEST_TIMED_OUT');
    sim.cause = cause;
    link.lose(ErrorCode.REQUEST_TIMED_OUT);
  });
}
