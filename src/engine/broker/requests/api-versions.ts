import type { Mode } from '../../../model/quorum';
import { Api, ErrorCode, type ApiVersionsResponse, type ApiVersionsResponseApiVersion } from '../../../protocol';
import type { Broker } from '../broker';
import { defineHandler, type Handler } from '../handler';

const SOFTWARE_PATTERN = /^[a-z\d]([a-z\d.-]*[a-z\d])?$/i;

/** ApiVersions (key 18): lists exactly the handlers that a socket can reach, and the levels of the cluster's features. */
export function apiVersions(mode: Mode, others: readonly Handler[]): Handler {
  const rangeOf = (each: Handler): ApiVersionsResponseApiVersion => {
    const { min, max } = each.versions(mode);
    // Kafka 4 lists versions of Produce that it refuses, or librdkafka would stop compressing.
    return { apiKey: each.api.key, minVersion: each.api.key === Api.Produce.key ? 0 : min, maxVersion: max };
  };
  const handler: Handler = defineHandler({
    api: Api.ApiVersions,
    handle({ clientSoftwareName, clientSoftwareVersion }, broker, { version }) {
      // The client learns from this which version to try next.
      if (version > handler.versions(mode).max)
        return { errorCode: ErrorCode.UNSUPPORTED_VERSION, apiKeys: [rangeOf(handler)] };
      if (version >= 3 && ![clientSoftwareName, clientSoftwareVersion].every((text) => SOFTWARE_PATTERN.test(text))) {
        return { errorCode: ErrorCode.INVALID_REQUEST, apiKeys: [] };
      }
      return { errorCode: ErrorCode.NONE, apiKeys, ...featuresOf(broker) };
    },
  });
  const apiKeys = [handler, ...others.filter(({ internal }) => !internal)]
    .map(rangeOf)
    .sort((a, b) => a.apiKey - b.apiKey);
  return handler;
}

/** The lab has each feature at one level only. */
function featuresOf({ metadata: { features } }: Broker): Partial<ApiVersionsResponse> {
  const levels = [...features.levels];
  if (levels.length === 0) return { finalizedFeaturesEpoch: features.epoch };
  return {
    finalizedFeaturesEpoch: features.epoch,
    supportedFeatures: levels.map(([name, level]) => ({ name, minVersion: level, maxVersion: level })),
    finalizedFeatures: levels.map(([name, level]) => ({ name, minVersionLevel: level, maxVersionLevel: level })),
  };
}
