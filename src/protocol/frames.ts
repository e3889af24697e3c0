// Requests and responses as they cross a socket: a four-byte size, a header, and the body.
import { MalformedError, setInt32, totalLength } from './bytes';
import { readMessage, writeMessage } from './codec';
import { RequestHeader, ResponseHeader } from './generated/data';
import type { ApiDefinition } from './layout';
import { Reader } from './reader';
import { Writer } from './writer';

const API_VERSIONS_KEY = 18;

export interface RequestHead {
  apiKey: number;
  version: number;
  correlationId: number;
  clientId: string | null;
}

function requestHeaderVersion(api: ApiDefinition, version: number): number {
  if (api.name === 'ControlledShutdown' && version === 0) return 0;
  return version >= api.request.flexibleSince ? 2 : 1;
}

// A client reads the ApiVersions response before it knows what the broker speaks, so that header never changes.
function responseHeaderVersion(api: ApiDefinition, version: number): number {
  return api.key !== API_VERSIONS_KEY && version >= api.response.flexibleSince ? 1 : 0;
}

function frame(writeContent: (writer: Writer) => void): Uint8Array[] {
  const writer = new Writer(256);
  writer.int32(0);
  writeContent(writer);
  const chunks = writer.chunks();
  if (chunks[0]) setInt32(chunks[0], 0, totalLength(chunks) - 4);
  return chunks;
}

/** The part of a request that reads the same for every API and version. `payload` is a frame without its size. */
export function readRequestHead(payload: Uint8Array): RequestHead {
  const header = readMessage(new Reader(payload), RequestHeader, 1);
  const { requestApiKey: apiKey, requestApiVersion: version, correlationId, clientId } = header;
  return { apiKey, version, correlationId, clientId };
}

export function readRequest<Request>(api: ApiDefinition<Request>, version: number, payload: Uint8Array): Request {
  const reader = new Reader(payload);
  readMessage(reader, RequestHeader, requestHeaderVersion(api, version));
  return readMessage(reader, api.request, version);
}

export function requestFrame<Request>(
  api: ApiDefinition<Request>,
  { version, correlationId, clientId }: Omit<RequestHead, 'apiKey'>,
  request: Request,
): Uint8Array[] {
  return frame((writer) => {
    const header = { requestApiKey: api.key, requestApiVersion: version, correlationId, clientId };
    writeMessage(writer, RequestHeader, requestHeaderVersion(api, version), header);
    writeMessage(writer, api.request, version, request);
  });
}

export function responseFrame<Response>(
  api: ApiDefinition<unknown, Response>,
  { version, correlationId }: Pick<RequestHead, 'version' | 'correlationId'>,
  response: Response,
): Uint8Array[] {
  return frame((writer) => {
    writeMessage(writer, ResponseHeader, responseHeaderVersion(api, version), { correlationId });
    writeMessage(writer, api.response, version, response);
  });
}

export function readResponse<Response>(
  api: ApiDefinition<unknown, Response>,
  version: number,
  payload: Uint8Array,
): { correlationId: number; response: Response } {
  const reader = new Reader(payload);
  const { correlationId } = readMessage(reader, ResponseHeader, responseHeaderVersion(api, version));
  const response = readMessage(reader, api.response, version);
  if (reader.remaining > 0) throw new MalformedError(`${reader.remaining} bytes follow the ${api.response.name}`);
  return { correlationId, response };
}
