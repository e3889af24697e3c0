// Reads what the real servers wrote down. Polling them would miss states that last milliseconds.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brokerName } from '../../../src/model/names';
import { METADATA_TOPIC } from '../../../src/model/quorum';
import type { Json } from '../../../src/model/state';
import { QUICK_JVM, type JavaProcess } from '../java-process';
import type { RealKafka } from '../kafka';
import type { Chronicle, ToStoryTime, Trigger } from './chronicle';
import { classPath } from './java';
import type { MetadataEntry } from './metadata-log';

/** Kafka 4 says only at DEBUG which groups it has loaded. */
export const GROUP_LOGGER = 'org.apache.kafka.coordinator.group.GroupMetadataManager';

interface LogLine {
  wallMs: number;
  /** A member id is cut down to the client id or instance id that it starts with. */
  message: string;
}

const TRIGGERS: [RegExp, Trigger][] = [
  [/^Adding new member (\S+)/, 'joined'],
  [/^(?:Removing member (\S+) on LeaveGroup|explicit `LeaveGroup` request for \((\S+)\) members)/, 'left'],
  [/^Downgrade group .* for member leaving/, 'left'],
  [/^removing member (\S+) on heartbeat expiration/, 'expired'],
  [/^(?:Leader|Updating metadata for(?: static)? member) (\S+)/, 'rejoined'],
];

function preparing(chronicle: Chronicle, timeMs: number, [group = '', generation, why = '']: string[]): void {
  const known = TRIGGERS.find(([pattern]) => pattern.test(why));
  if (!known) throw new Error(`no story has a rebalance for this reason yet: ${why}`);
  const reason = /client reason: (.*)/.exec(why)?.[1];
  const given = reason === 'not provided' ? undefined : reason;
  chronicle.preparing(timeMs, group, Number(generation), known[0].exec(why)?.slice(1).join('') ?? '', known[1], given);
}

export function logLines({ logFile }: JavaProcess): LogLine[] {
  return [...readFileSync(logFile, 'utf8').matchAll(/^(\S+) (\S+),(\d{3}) [A-Z]+ (.*) \(\S+\)\r?$/gm)].map(
    ([, day, time, ms, message = '']) => ({
      wallMs: Date.parse(`${day}T${time}.${ms}`),
      message: message.replaceAll(/-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, ''),
    }),
  );
}

export function readBrokerLogs(kafka: RealKafka, chronicle: Chronicle, toStoryTime: ToStoryTime): void {
  const lines = kafka.brokerIds.flatMap((broker) =>
    logLines(kafka.broker(broker)).map((line) => ({ ...line, broker })),
  );
  for (const { wallMs, broker, message } of lines.sort((a, b) => a.wallMs - b.wallMs)) {
    const timeMs = toStoryTime(wallMs);
    if (timeMs === undefined || timeMs < 0) continue;
    const on = (pattern: RegExp, take: (...fields: string[]) => void): void => {
      const match = pattern.exec(message);
      if (match) take(...match.slice(1));
    };
    on(/Preparing to rebalance group (\S+) .* old generation (\d+) (?:\S+ )?\(reason: (.*)\)\.?$/, (...fields) =>
      preparing(chronicle, timeMs, fields),
    );
    on(/Stabilized group (\S+) generation (\d+) (?:\S+ )?with (\d+) members/, (group, generation, size) =>
      chronicle.joinCompleted(timeMs, group, Number(generation), Number(size)),
    );
    on(/Group (\S+) with generation (\d+) is now empty/, (group, generation) =>
      chronicle.joinCompleted(timeMs, group, Number(generation), 0),
    );
    on(/Assignment received from leader (\S+) for group (\S+) for generation (\d+)/, (leader, group, generation) =>
      chronicle.stable(timeMs, group, Number(generation), leader),
    );
    on(/Loading group metadata for (\S+) with generation (\d+)/, (group, generation) =>
      chronicle.loaded(timeMs, group, broker, { generation: Number(generation) }),
    );
    on(/Loaded \w+ group (\S+) with (\d+) members/, (group, size) =>
      chronicle.loaded(timeMs, group, broker, { size: Number(size) }),
    );
    on(/\[Group (\S+)\] Member (\S+) has left group/, (group, member) =>
      chronicle.removed(timeMs, group, member, 'left'),
    );
    on(/memberId=([^,]+),.* has left group (\S+)/, (member, group) => chronicle.removed(timeMs, group, member, 'left'));
    on(/Member (\S+) in group (\S+) has failed/, (member, group) =>
      chronicle.removed(timeMs, group, member, 'expired'),
    );
    on(/Group (\S+) removed dynamic members who haven't joined: \w*[([](.*)[)\]]/, (group, members) => {
      for (const member of members.split(', ')) chronicle.removed(timeMs, group, member, 'did not rejoin');
    });
    on(/joins group (\S+) .* Replacing previously mapped member (\S+)/, (group, member) =>
      chronicle.removed(timeMs, group, member, 'replaced'),
    );
    on(/Error while creating ephemeral at \/brokers\/ids\/\d+, node already exists/, () =>
      chronicle.startAborted(brokerName(broker)),
    );
  }
}

export async function readZnodeHistory(
  kafka: RealKafka,
  chronicle: Chronicle,
  toStoryTime: ToStoryTime,
): Promise<void> {
  const args = [...QUICK_JVM, ...classPath(kafka.mode), 'ZnodeHistory', join(kafka.folder, 'zookeeper', 'version-2')];
  const { stdout } = await promisify(execFile)('java', args);
  const changes = stdout
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line) => line.split('\t'));
  for (const [index, [time, path = '', version, ephemeral, text]] of changes.entries()) {
    // Nobody can see a znode between two writes of one transaction.
    if (changes[index + 1]?.[0] === time && changes[index + 1]?.[1] === path) continue;
    const timeMs = toStoryTime(Number(time));
    if (timeMs === undefined) continue;
    const data = text ? (JSON.parse(text) as Json) : '';
    const znode = text === undefined ? undefined : { version: Number(version), ephemeral: ephemeral === 'true', data };
    chronicle.znode(timeMs, path, znode);
  }
}

/** Reads that broker's copy of the metadata log, with Kafka's own tool. */
export async function dumpMetadataLog(
  kafka: RealKafka,
  brokerId: number,
  toStoryTime: ToStoryTime,
): Promise<MetadataEntry[]> {
  const file = join(kafka.logFolderOf(brokerId), `${METADATA_TOPIC}-0`, `${'0'.repeat(20)}.log`);
  const tool = ['org.apache.kafka.tools.DumpLogSegments', '--cluster-metadata-decoder', '--files', file];
  const args = [...QUICK_JVM, ...classPath(kafka.mode), ...tool];
  const { stdout } = await promisify(execFile)('java', args, { maxBuffer: 2 ** 28 });
  return [...stdout.matchAll(/^\| offset: \d+ CreateTime: (\d+) (.*)/gm)].flatMap(([, time, rest = '']) => {
    const timeMs = toStoryTime(Number(time));
    if (timeMs === undefined) return [];
    if (/LeaderChange|LEADER_CHANGE/.test(rest)) return { timeMs, type: 'LeaderChangeMessage', fields: {} };
    const payload = /payload: (\{"type".*)/.exec(rest)?.[1];
    if (!payload) return [];
    const { type, data } = JSON.parse(payload) as { type: string; data: MetadataEntry['fields'] };
    const name = type.replace(/([A-Z])([A-Z]*)_?/g, (_, first: string, others: string) => first + others.toLowerCase());
    return { timeMs, type: name, fields: data };
  });
}
