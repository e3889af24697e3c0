import type { Config } from '../model/steps';
import type { Scope } from './catalogue';
import { idempotenceObstacles, leastDeliveryTimeoutMs, resolveSettings, topicSettings } from './resolve';

/** Values that are each valid, but that Kafka refuses to start with. `names` lists the settings involved. */
export interface Conflict {
  names: string[];
  message: string;
}

function consumerConflicts(given: Config): Conflict[] {
  const { 'heartbeat.interval.ms': heartbeat, 'session.timeout.ms': session } = resolveSettings('consumer', given);
  if (heartbeat < session) return [];
  return [
    {
      names: ['heartbeat.interval.ms', 'session.timeout.ms'],
      message: `heartbeat.interval.ms (${heartbeat}) must be lower than session.timeout.ms (${session}).`,
    },
  ];
}

function producerConflicts(given: Config): Conflict[] {
  const settings = resolveSettings('producer', given);
  const conflicts = (settings['enable.idempotence'] ? idempotenceObstacles(settings) : []).map(({ name, needs }) => ({
    names: [name, 'enable.idempotence'],
    message: `${name} must be ${needs} when enable.idempotence is set to true.`,
  }));
  const [delivery, least] = [settings['delivery.timeout.ms'], leastDeliveryTimeoutMs(settings)];
  if (delivery < least) {
    conflicts.push({
      names: ['delivery.timeout.ms', 'linger.ms', 'request.timeout.ms'],
      message: `delivery.timeout.ms (${delivery}) must be at least linger.ms plus request.timeout.ms (${least}).`,
    });
  }
  return conflicts;
}

function brokerConflicts(given: Config): Conflict[] {
  const settings = resolveSettings('broker', given);
  const wait = settings['replica.fetch.wait.max.ms'];
  const conflicts: Conflict[] = (['replica.socket.timeout.ms', 'replica.lag.time.max.ms'] as const)
    .filter((name) => settings[name] < wait)
    .map((name) => ({
      names: [name, 'replica.fetch.wait.max.ms'],
      message: `${name} (${settings[name]}) must be at least replica.fetch.wait.max.ms (${wait}).`,
    }));
  if (topicSettings(given)['retention.ms'] === 0) {
    conflicts.push({
      names: ['log.retention.ms', 'log.retention.minutes', 'log.retention.hours'],
      message: 'The log retention time must be at least 1, or -1 to keep records for ever.',
    });
  }
  if ((settings['log.roll.ms'] ?? 1) < 1) {
    conflicts.push({ names: ['log.roll.ms'], message: 'log.roll.ms must be at least 1.' });
  }
  return conflicts;
}

export function findConflicts(scope: Scope, given: Config): Conflict[] {
  if (scope === 'topic') return [];
  return { broker: brokerConflicts, consumer: consumerConflicts, producer: producerConflicts }[scope](given);
}
