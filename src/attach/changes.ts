// What differs between two samples.
import { isDeepStrictEqual } from 'node:util';
import {
  type Observation,
  type ObservedGroup,
  type ObservedState,
  type ObservedTopic,
  sightingOf,
} from '../model/observed';
import { controllerName } from '../model/wording-observed';

function* partitionChanges(topic: string, before: ObservedTopic, now: ObservedTopic): Generator<Observation> {
  for (const [partition, { leader, isr }] of now.partitions.entries()) {
    const old = before.partitions[partition];
    if (!old) return;
    if (isr.length !== old.isr.length || isr.some((id) => !old.isr.includes(id)))
      yield { what: 'isr', topic, partition, isr, previous: old.isr };
    if (leader !== old.leader) yield { what: 'leader', topic, partition, leader, previous: old.leader };
  }
}

const AT_REST = ['Stable', 'Empty'];

/** What only a rebalance changes. A static member that restarts gets a new member id without one. */
const outcomeOf = ({ generation, members }: ObservedGroup): unknown => [
  generation,
  new Map(Object.values(members).map(({ memberId, instanceId, assignment }) => [instanceId ?? memberId, assignment])),
];

function* groupChanges(group: string, before: ObservedGroup | undefined, now: ObservedGroup): Generator<Observation> {
  const strangers = (of: ObservedGroup | undefined, to: ObservedGroup | undefined): string[] =>
    Object.entries(of?.members ?? {}).flatMap(([key, { memberId }]) =>
      to?.members[key]?.memberId === memberId ? [] : key,
    );
  const [left, joined] = [strangers(before, now), strangers(now, before)];
  for (const member of left) yield { what: 'member', group, member, present: false };
  for (const member of joined) yield { what: 'member', group, member, present: true };

  const { state, protocol, generation, coordinator } = now;
  const moved = before !== undefined && !isDeepStrictEqual(outcomeOf(before), outcomeOf(now));
  if (before?.state === state && before.coordinator === coordinator && !moved && joined.length === 0) return;
  yield {
    what: 'group',
    group,
    state,
    protocol,
    generation,
    coordinator,
    members: Object.entries(now.members).map(([member, { assignment }]) => [member, assignment]),
    rebalanced: moved && AT_REST.includes(before.state) && AT_REST.includes(state),
  };
}

/** Without `before`, all that there is. The order within one sample says nothing of what came first. */
export function* changesBetween(before: ObservedState | undefined, now: ObservedState): Generator<Observation> {
  for (const id of Object.keys({ ...before?.brokers, ...now.brokers }).map(Number)) {
    const [old, broker] = [before?.brokers[id], now.brokers[id]];
    const sighting = broker ? sightingOf(broker) : 'missing';
    if (!old || sightingOf(old) !== sighting) yield { what: 'broker', broker: id, sighting };
  }
  if (before?.controller !== now.controller) yield { what: 'controller', name: controllerName(now) };

  for (const topic of Object.keys(before?.topics ?? {}))
    if (!now.topics[topic]) yield { what: 'topic', topic, partitions: 0 };
  for (const [topic, observed] of Object.entries(now.topics)) {
    const [old, partitions] = [before?.topics[topic], observed.partitions.length];
    if (old?.partitions.length !== partitions) yield { what: 'topic', topic, partitions };
    if (old) yield* partitionChanges(topic, old, observed);
  }

  for (const group of Object.keys(before?.groups ?? {})) if (!now.groups[group]) yield { what: 'groupGone', group };
  for (const [group, observed] of Object.entries(now.groups))
    yield* groupChanges(group, before?.groups[group], observed);
  if (before) return;
  const size = (things: object): number => Object.keys(things).length;
  yield { what: 'attached', brokers: size(now.brokers), topics: size(now.topics), groups: size(now.groups) };
}
