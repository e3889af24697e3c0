import type { Rpc } from './call';
import { until, type Flow } from './flow';
import type { Process } from './process';

/** One request on a connection of its own. Gives undefined if the connection fails or the time runs out. */
export function exchange<Request, Response>(
  process: Process,
  to: string,
  api: Rpc<Request, Response>,
  request: Request,
  timeoutMs: number,
): Flow<Response | undefined> {
  return until((resume) => {
    const connection = process.sim.network.connect(process, to, {
      clientId: process.name,
      onClosed: () => resume(undefined),
    });
    connection.send(api, request, { timeoutMs }, (response) => {
      connection.close();
      resume(response);
    });
  });
}
