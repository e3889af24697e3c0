import { Api, ErrorCode, type ApiVersionsResponseApiVersion } from '../../../protocol';
import { defineHandler, type Handler } from '../handler';

const SOFTWARE_PATTERN = /^[a-z\d]([a-z\d.-]*[a-z\d])?$/i;

const rangeOf = ({ api, minVersion, maxVersion }: Handler): ApiVersionsResponseApiVersion => ({
  apiKey: api.key,
  minVersion,
  maxVersion,
});

/** ApiVersions (key 18): lists exactly the handlers that a socket can reach. */
export function apiVersions(others: readonly Handler[]): Handler {
  const handler: Handler = defineHandler({
    api: Api.ApiVersions,
    handle({ clientSoftwareName, clientSoftwareVersion }, _, { version }) {
      // The client learns from this which version to try next.
      if (version > handler.maxVersion)
        return { errorCode: ErrorCode.UNSUPPORTED_VERSION, apiKeys: [rangeOf(handler)] };
      if (version >= 3 && ![clientSoftwareName, clientSoftwareVersion].every((text) => SOFTWARE_PATTERN.test(text))) {
        return { errorCode: ErrorCode.INVALID_REQUEST, apiKeys: [] };
      }
      return { errorCode: ErrorCode.NONE, apiKeys, finalizedFeaturesEpoch: 0 };
    },
  });
  const apiKeys = [handler, ...others.filter(({ internal }) => !internal)]
    .map(rangeOf)
    .sort((a, b) => a.apiKey - b.apiKey);
  return handler;
}
