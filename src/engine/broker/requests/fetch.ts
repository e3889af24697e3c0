import { Api, ErrorCode, type FetchResponse } from '../../../protocol';
import { LATER, defineHandler } from '../handler';
import { HeldFetch } from '../held-fetch';

const NEW_SESSION = 0;
const NO_SESSION = -1;

const refusal = (errorCode: number): FetchResponse => ({ errorCode, sessionId: 0, responses: [] });

/** Fetch (key 1), for consumers and followers alike. Versions before 4 need record formats that the lab lacks. */
export const fetch = defineHandler({
  api: Api.Fetch,
  minVersion: 4,
  handle(request, broker, call) {
    const { fetchSessions } = broker;
    const { sessionId, sessionEpoch } = request;
    const { connection } = call;
    const usesTopicIds = call.version >= 13;
    const incremental = sessionEpoch !== NEW_SESSION && sessionEpoch !== NO_SESSION;
    let session = fetchSessions.get(sessionId);
    if (session?.held) {
      // The same session on a second connection: the fetch that is still held on the first goes out now.
      session.connection.stopRenewing();
      (session.held as HeldFetch | undefined)?.expire();
      session = fetchSessions.get(sessionId);
    }

    if (!incremental) {
      if (session) fetchSessions.close(session);
      session = fetchSessions.open(connection, usesTopicIds, sessionEpoch === NEW_SESSION);
    } else {
      if (!session) return refusal(ErrorCode.FETCH_SESSION_ID_NOT_FOUND);
      if (session.epoch !== sessionEpoch) return refusal(ErrorCode.INVALID_FETCH_SESSION_EPOCH);
      if (session.usesTopicIds !== usesTopicIds) return refusal(ErrorCode.FETCH_SESSION_TOPIC_ID_ERROR);
      if (session.connection !== connection) fetchSessions.moveTo(session, connection);
      session.epoch = sessionEpoch === 2 ** 31 - 1 ? 1 : sessionEpoch + 1;
    }
    session.update(request);
    new HeldFetch(broker, call, session, incremental).arrive();
    return LATER;
  },
});
