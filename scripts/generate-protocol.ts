// Writes src/protocol/generated from the message definitions in Apache Kafka's jars. Needs Maven.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { parseConfigFileTextToJson } from 'typescript';
import { projectRoot } from './lib/cache';
import { KAFKA_VERSION, kafkaJars } from './lib/maven';

const APIS = `Produce Fetch ListOffsets Metadata LeaderAndIsr StopReplica UpdateMetadata ControlledShutdown OffsetCommit
  OffsetFetch FindCoordinator JoinGroup Heartbeat LeaveGroup SyncGroup DescribeGroups ListGroups ApiVersions
  CreateTopics DeleteTopics DeleteRecords InitProducerId OffsetForLeaderEpoch DescribeConfigs AlterConfigs
  DescribeLogDirs CreatePartitions DeleteGroups ElectLeaders IncrementalAlterConfigs ListPartitionReassignments
  OffsetDelete AlterPartition DescribeCluster AllocateProducerIds AlterPartitionReassignments AddPartitionsToTxn
  AddOffsetsToTxn EndTxn WriteTxnMarkers TxnOffsetCommit DescribeProducers DescribeTransactions ListTransactions`.split(
  /\s+/,
);

const DATA = `RequestHeader ResponseHeader ConsumerProtocolSubscription ConsumerProtocolAssignment
  OffsetCommitKey OffsetCommitValue GroupMetadataKey GroupMetadataValue TransactionLogKey TransactionLogValue`.split(
  /\s+/,
);

interface FieldDefinition {
  name: string;
  type: string;
  versions: string;
  nullableVersions?: string;
  flexibleVersions?: string;
  tag?: number;
  default?: string | number | boolean | null;
  fields?: FieldDefinition[];
}

interface Definition {
  name: string;
  apiKey: number;
  validVersions: string;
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

const files: Record<string, Uint8Array> = {};
for (const jar of ['kafka-clients', 'kafka-group-coordinator', 'kafka-transaction-coordinator']) {
  const bytes = readFileSync(join(kafkaJars(), `${jar}-${KAFKA_VERSION}.jar`));
  Object.assign(files, unzipSync(bytes, { filter: ({ name }) => name.startsWith('common/message/') }));
}

function read(name: string): Definition {
  return parseConfigFileTextToJson(name, strFromU8(files[`common/message/${name}.json`]!)).config;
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
function struct(message: Definition, name: string, fields: FieldDefinition[], indent: string): string {
  const members: string[] = [];
  interfaces.set(name, '');
  const layouts = fields.map((field) => {
    const array = field.type.startsWith('[]');
    const element = field.type.replace('[]', '');
    const nested = field.fields ?? message.commonStructs?.find((common) => common.name === element)?.fields;
    const nestedName = element.startsWith(message.name) ? element : message.name + element;
    const optional = field.tag !== undefined || field.name === 'ThrottleTimeMs';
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
      default: defaultOf(field),
    }).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${JSON.stringify(value)}`));
    const layout = nested ? struct(message, nestedName, nested, `${indent}  `) : `"${element}"`;
    return `${indent}  { ${facts.join(', ')}, type: ${layout} },\n`;
  });
  interfaces.set(name, `export interface ${name} {\n${members.join('\n')}\n}\n`);
  return `[\n${layouts.join('')}${indent}]`;
}

function layout(message: Definition, indent: string): string {
  const flexibleSince = message.flexibleVersions === 'none' ? 'Infinity' : range(message.flexibleVersions)[0];
  const fields = struct(message, message.name, message.fields, indent);
  return `{ name: "${message.name}", maxVersion: ${range(message.validVersions)[1]}, flexibleSince: ${flexibleSince}, fields: ${fields} }`;
}

const apis = APIS.map((name) => {
  const [request, response] = [read(`${name}Request`), read(`${name}Response`)];
  return `export const ${name}: ApiDefinition<m.${name}Request, m.${name}Response> = {
  key: ${request.apiKey},
  name: "${name}",
  request: ${layout(request, '  ')},
  response: ${layout(response, '  ')},
};\n`;
});
const data = DATA.map((name) => `export const ${name}: Layout<m.${name}> = ${layout(read(name), '')};\n`);

function write(file: string, parts: string[]): void {
  const header = `// Generated by \`npm run generate\` from the message definitions of Apache Kafka ${KAFKA_VERSION}. Do not edit.\n`;
  writeFileSync(join(projectRoot, 'src/protocol/generated', file), header + parts.join('\n'));
}

const imports = (type: string): string =>
  `import type { ${type} } from "../layout";\nimport type * as m from "./messages";\n`;
write('messages.ts', [...interfaces.values()]);
write('apis.ts', [imports('ApiDefinition'), ...apis]);
write('data.ts', [imports('Layout'), ...data]);
