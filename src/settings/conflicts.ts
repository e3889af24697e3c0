import type { Config } from '../model/steps';
import type { Scope } from './catalogue';
import { LEGACY_CONSUMER } from './definitions';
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
  if (settings['transactional.id'] !== null && !settings['enable.idempotence']) {
    const obstacles = idempotenceObstacles(settings);
    const needs = obstacles.map(({ name, needs }) => ` For that, ${name} must be ${needs}.`).join('');
    conflicts.push({
      names: [...obstacles.map(({ name }) => name), 'enable.idempotence', 'transactional.id'],
      message: `A producer with a transactional.id must be idempotent.${needs}`,
    });
  }
  const [delivery, least] = [settings['delivery.timeout.ms'], leastDeliveryTimeoutMs(settings)];
  if (delivery < least) {
    conflicts.push({
      names: ['delivery.timeout.ms', 'linger.ms', 'request.timeout.ms'],
      message: `delivery.timeout.ms (${delivery}) must be at least linger.ms plus request.timeout.ms (${least}).`,
    });
  }
  return conflicts;
}

function legacyConflicts(given: Config): Conflict[] {
  const { 'socket.timeout.ms': socket, 'fetch.wait.max.ms': wait } = resolveSettings(LEGACY_CONSUMER, given);
  const message = `socket.timeout.ms (${socket}) must be at least fetch.wait.max.ms (${wait}).`;
  return socket < wait ? [{ names: ['socket.timeout.ms', 'fetch.wait.max.ms'], message }] : [];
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
  if (scope === LEGACY_CONSUMER) return legacyConflicts(given);
  return { broker: brokerConflicts, consumer: consumerConflicts, producer: producerConflicts }[scope](given);
}
