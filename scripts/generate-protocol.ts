// Writes src/protocol/generated from the message definitions in Apache Kafka's jars. Needs Maven.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { parseConfigFileTextToJson } from 'typescript';
import { projectRoot } from './lib/cache';
import { KAFKA_VERSION, KRAFT_VERSION, kafkaJars } from './lib/maven';

const words = (text: string): string[] => text.split(/\s+/);

const APIS = words(`Produce Fetch ListOffsets Metadata LeaderAndIsr StopReplica UpdateMetadata ControlledShutdown
  OffsetCommit OffsetFetch FindCoordinator JoinGroup Heartbeat LeaveGroup SyncGroup DescribeGroups ListGroups
  ApiVersions CreateTopics DeleteTopics DeleteRecords InitProducerId OffsetForLeaderEpoch DescribeConfigs AlterConfigs
  DescribeLogDirs CreatePartitions DeleteGroups ElectLeaders IncrementalAlterConfigs ListPartitionReassignments
  OffsetDelete AlterPartition DescribeCluster AllocateProducerIds AlterPartitionReassignments AddPartitionsToTxn
  AddOffsetsToTxn EndTxn WriteTxnMarkers TxnOffsetCommit DescribeProducers DescribeTransactions ListTransactions
  ConsumerGroupHeartbeat ConsumerGroupDescribe SaslHandshake SaslAuthenticate`);

/** Those that a cluster with ZooKeeper never answers. */
const KRAFT_APIS = words(`DescribeQuorum DescribeTopicPartitions`);

/** Kafka 4 writes the same bytes for these, but counts their versions differently. */
const OLDER_DATA = words(`OffsetCommitKey GroupMetadataKey TransactionLogKey TransactionLogValue`);

const DATA = words(`RequestHeader ResponseHeader ConsumerProtocolSubscription ConsumerProtocolAssignment
  OffsetCommitValue GroupMetadataValue`);

const KRAFT_DATA = words(`Metadata MemberMetadata TargetAssignmentMetadata TargetAssignmentMember
  CurrentMemberAssignment RegularExpression`).flatMap((name) => [
  `ConsumerGroup${name}Key`,
  `ConsumerGroup${name}Value`,
]);

/** Fields that Kafka 4 has renamed keep their older names. */
const RENAMED: Record<string, string> = { 'TxnOffsetCommitRequest.GenerationIdOrMemberEpoch': 'GenerationId' };

interface FieldDefinition {
  name: string;
  type: string;
  versions: string;
  nullableVersions?: string;
  flexibleVersions?: string;
  tag?: number;
  default?: string | number | boolean | null;
  fields?: FieldDefinition[];
  /** Only Kafka 4 has it, so code that serves both releases may leave it out. */
  added?: true;
}

interface Definition {
  name: string;
  apiKey: number;
  validVersions: string;
  latestVersionUnstable?: boolean;
  flexibleVersions: string;
  fields: FieldDefinition[];
  commonStructs?: FieldDefinition[];
}

const SCALARS: Record<string, string> = {
  bool: 'boolean',
  int8: 'number',
  int16: 'number',
  uint16: 'number',
  int32: 'number',
  int64: 'number',
  string: 'string',
  uuid: 'string',
  bytes: 'Uint8Array',
  records: 'readonly Uint8Array[]',
};

/** Reads a release's definitions by name. */
function release(version: string): (name: string) => Definition {
  const files: Record<string, Uint8Array> = {};
  for (const jar of ['kafka-clients', 'kafka-group-coordinator', 'kafka-transaction-coordinator']) {
    const bytes = readFileSync(join(kafkaJars(version), `${jar}-${version}.jar`));
    Object.assign(files, unzipSync(bytes, { filter: ({ name }) => name.startsWith('common/message/') }));
  }
  return (name) => {
    const text = strFromU8(files[`common/message/${name}.json`]!);
    const message: Definition = parseConfigFileTextToJson(name, text).config;
    const resolve = (fields: FieldDefinition[]): FieldDefinition[] =>
      fields.map((field) => {
        const nested = field.fields ?? message.commonStructs?.find(({ name }) => name === elementOf(field))?.fields;
        return { ...field, name: RENAMED[`${name}.${field.name}`] ?? field.name, fields: nested && resolve(nested) };
      });
    return { ...message, fields: resolve(message.fields ?? []) };
  };
}

const [older, newer] = [release(KAFKA_VERSION), release(KRAFT_VERSION)];
const elementOf = ({ type }: FieldDefinition): string => type.replace('[]', '');

/** The fields of both releases, each in its place: Kafka 4 adds some, and drops those of the oldest versions. */
function merge(before: FieldDefinition[], after: FieldDefinition[]): FieldDefinition[] {
  const merged = after.map((field): FieldDefinition => {
    const known = before.find(({ name }) => name === field.name);
    return known ? { ...field, fields: field.fields && merge(known.fields!, field.fields) } : { ...field, added: true };
  });
  const indexOf = (field?: FieldDefinition): number => merged.findIndex(({ name }) => name === field?.name);
  before.forEach((field, index) => {
    if (indexOf(field) < 0) merged.splice(indexOf(before[index - 1]) + 1, 0, field);
  });
  return merged;
}

/** `3+`, `0-2` or `4`, as the first and the last version. */
function range(versions: string): [number, number?] {
  const [first, last] = versions.split('-').map((part) => parseInt(part));
  return versions.endsWith('+') ? [first!] : [first!, last ?? first];
}

const camelCase = (name: string): string => name[0]!.toLowerCase() + name.slice(1);

function defaultOf({ default: given, type }: FieldDefinition): unknown {
  if (given === undefined || given === '') return undefined;
  if (given === null || given === 'null') return null;
  return type === 'bool' ? String(given) === 'true' : Number(given);
}

const interfaces = new Map<string, string>();

/** Declares the struct's interface, and returns its fields as the source of a `Field[]`. */
function struct(message: string, name: string, fields: FieldDefinition[], indent: string): string {
  const members: string[] = [];
  interfaces.set(name, '');
  const layouts = fields.map((field) => {
    const array = field.type.startsWith('[]');
    const element = elementOf(field);
    const nested = field.fields;
    const nestedName = element.startsWith(message) ? element : message + element;
    const optional = field.added || field.tag !== undefined || field.name === 'ThrottleTimeMs';
    const type = `${array ? 'readonly ' : ''}${nested ? nestedName : SCALARS[element]}${array ? '[]' : ''}`;
    members.push(
      `  ${camelCase(field.name)}${optional ? '?' : ''}: ${type}${field.nullableVersions ? ' | null' : ''};`,
    );

    const [since, until] = range(field.versions);
    const facts = Object.entries({
      name: camelCase(field.name),
      array: array || undefined,
      since: since || undefined,
      until,
      nullableSince: field.nullableVersions && range(field.nullableVersions)[0],
      neverCompact: field.flexibleVersions === 'none' || undefined,
      tag: field.tag,
      added: field.added,
      default: defaultOf(field),
    }).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${JSON.stringify(value)}`));
    const layout = nested ? struct(message, nestedName, nested, `${indent}  `) : `"${element}"`;
    return `${indent}  { ${facts.join(', ')}, type: ${layout} },\n`;
  });
  interfaces.set(name, `export interface ${name} {\n${members.join('\n')}\n}\n`);
  return `[\n${layouts.join('')}${indent}]`;
}

type Release = (name: string) => Definition;

/** The versions that a release serves, if any. */
function served({ validVersions, latestVersionUnstable }: Definition): { min: number; max: number } | undefined {
  const [min, last] = range(validVersions);
  return validVersions === 'none' ? undefined : { min, max: last! - Number(latestVersionUnstable ?? false) };
}

function layout(name: string, releases: Release[], indent: string): string {
  const [first, second] = releases.map((read) => read(name)).filter(served) as [Definition, Definition?];
  const flexibleSince = first.flexibleVersions === 'none' ? 'Infinity' : range(first.flexibleVersions)[0];
  const fields = struct(name, name, second ? merge(first.fields, second.fields) : first.fields, indent);
  const [maxVersion, latestVersion] = [first, second ?? first].map(({ validVersions }) => range(validVersions)[1]!);
  const latest = latestVersion! > maxVersion! ? ` latestVersion: ${latestVersion},` : '';
  return `{ name: "${name}", maxVersion: ${maxVersion},${latest} flexibleSince: ${flexibleSince}, fields: ${fields} }`;
}

function api(name: string, releases: Release[]): string {
  const [request, response] = [`${name}Request`, `${name}Response`];
  const [zookeeper, kraft] = [older, newer].map((read) =>
    releases.includes(read) ? served(read(request)) : undefined,
  );
  return `export const ${name}: ApiDefinition<m.${request}, m.${response}> = {
  key: ${releases[0]!(request).apiKey},
  name: "${name}",
  versions: ${JSON.stringify({ zookeeper, kraft }).replaceAll('"', '').replace(/[:,]/g, '$& ')},
  request: ${layout(request, releases, '  ')},
  response: ${layout(response, releases, '  ')},
};\n`;
}

const datum = (name: string, releases: Release[]): string =>
  `export const ${name}: Layout<m.${name}> = ${layout(name, releases, '')};\n`;

const apis = [...APIS.map((name) => api(name, [older, newer])), ...KRAFT_APIS.map((name) => api(name, [newer]))];
const data = [
  ...DATA.map((name) => datum(name, [older, newer])),
  ...OLDER_DATA.map((name) => datum(name, [older])),
  ...KRAFT_DATA.map((name) => datum(name, [newer])),
];

function write(file: string, parts: string[]): void {
  const header = `// Generated by \`npm run generate\` from the message definitions of Apache Kafka ${KAFKA_VERSION} and ${KRAFT_VERSION}. Do not edit.\n`;
  writeFileSync(join(projectRoot, 'src/protocol/generated', file), header + parts.join('\n'));
}

const imports = (type: string): string =>
  `import type { ${type} } from "../layout";\nimport type * as m from "./messages";\n`;
write('messages.ts', [...interfaces.values()]);
write('apis.ts', [imports('ApiDefinition'), ...apis]);
write('data.ts', [imports('Layout'), ...data]);
