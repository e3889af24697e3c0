// The changes that are worth offering for a run.
import { isDeepStrictEqual } from 'node:util';
import { COMMIT_MODES, SIMULATED_CLIENTS } from '../../model/client-steps';
import type { Config } from '../../model/steps';
import { splitChanges, vary } from '../../scenario/replay/changes';
import { placesOf, type Place } from '../../scenario/replay/places';
import type { Script } from '../../scenario/replay/recording';
import { ASSIGNORS, resolveSettings, type Target } from '../../settings';

export interface Suggestion {
  section: string;
  label: string;
  /** As it would be typed. */
  changes: string;
}

/** Only the steps that have settings, which is enough to try a change on and much shorter. */
export function settingsPart({ header, steps }: Script): Script {
  const kept = steps.filter((step) => {
    const action = 'attempt' in step ? step.attempt : step;
    return 'createTopic' in action || 'startConsumer' in action || 'startProducer' in action;
  });
  const firstUse = steps.find((step) => 'produce' in step && step.produce.producer === undefined);
  return { header, steps: firstUse ? [...kept, firstUse] : kept };
}

export function targetOf({ header }: Script, { fields }: Place): Target {
  return { mode: header.mode, client: SIMULATED_CLIENTS.find((client) => client === fields.client) };
}

/** What a script's settings come to, whether given or by default. */
function effectOf(script: Script): unknown {
  return placesOf(script).places.map((place) => {
    const { config, mode = 'zookeeper', client = 'java', commit = 'auto', static: isStatic = false } = place.fields;
    return [mode, client, commit, isStatic, resolveSettings(place.scope, config as Config, targetOf(script, place))];
  });
}

/** Those that the run can take, and that change something in it. */
export function suggestionsFor(whole: Script): Suggestion[] {
  const script = settingsPart(whole);
  const isKraft = script.header.mode === 'kraft';
  const of = (section: string, ...pairs: [label: string, changes: string][]): Suggestion[] =>
    pairs.map(([label, changes]) => ({ section, label, changes }));
  const all = [
    ...of(
      'Groups',
      ...ASSIGNORS.map((name): [string, string] => [`The ${name} assignor`, `assignor=${name}`]),
      ['The new consumer protocol', `${isKraft ? '' : 'mode=kraft; '}group.protocol=consumer`],
      ['The classic protocol', 'group.protocol=classic'],
      ['Static members', 'static=true'],
      ['No static members', 'static=false'],
      ...COMMIT_MODES.map((mode): [string, string] => [
        mode === 'auto' ? 'Leave commits to the client' : `Commit ${mode} processing`,
        `commit=${mode}`,
      ]),
    ),
    ...of('Producers', ['Wait for all in-sync replicas', 'acks=all'], ['Wait for the leader alone', 'acks=1']),
    ...of('Clients', ...SIMULATED_CLIENTS.map((name): [string, string] => [`All clients ${name}`, `client=${name}`])),
    ...of('Cluster', ['KRaft, as in Kafka 4', 'mode=kraft'], ['ZooKeeper, as in Kafka 3', 'mode=zookeeper']),
  ];
  const before = effectOf(script);
  return all.filter(({ changes }) => {
    const varied = vary(script, splitChanges(changes));
    return varied.ok && !isDeepStrictEqual(effectOf(varied.value), before);
  });
}
