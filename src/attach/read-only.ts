import { Api, type ApiDefinition, type MetadataRequest, type VersionRange } from '../protocol';

/**
 * Every request that may be sent to a real cluster, with the versions that are understood here.
 * FindCoordinator is not among them: it creates `__consumer_offsets` if that does not exist.
 */
export const READ_REQUESTS: ReadonlyMap<ApiDefinition, VersionRange> = new Map<ApiDefinition, VersionRange>([
  [Api.ApiVersions, { min: 0, max: 0 }],
  [Api.SaslHandshake, { min: 1, max: 1 }],
  [Api.SaslAuthenticate, { min: 0, max: 2 }],
  [Api.Metadata, { min: 4, max: 12 }],
  [Api.DescribeCluster, { min: 0, max: 1 }],
  [Api.DescribeQuorum, { min: 0, max: 1 }],
  [Api.DescribeConfigs, { min: 1, max: 4 }],
  [Api.ListOffsets, { min: 1, max: 7 }],
  [Api.ListGroups, { min: 0, max: 5 }],
  [Api.DescribeGroups, { min: 0, max: 5 }],
  [Api.ConsumerGroupDescribe, { min: 0, max: 1 }],
  [Api.OffsetFetch, { min: 2, max: 9 }],
]);

/** Throws unless the request leaves the cluster as it is. */
export function assertReadOnly(api: ApiDefinition, request: unknown): void {
  if (!READ_REQUESTS.has(api)) throw new Error(`${api.name} is not a read request`);
  if (api === Api.Metadata && (request as MetadataRequest).allowAutoTopicCreation)
    throw new Error('Metadata must not create topics');
}
