import type { FastifyRequest } from 'fastify';
import { Agent } from 'undici';
import { OPERATOR } from '../../api/names.ts';
import type { Keys } from '../../identity/index.ts';
import type { Hub } from '../../protocol/runner-hub.ts';
import { HttpError } from '../errors.ts';

const FORWARDED = 'x-sluice-forwarded';

export interface Leadership {
  /** Present while this replica leads. */
  hub(): Hub | undefined;
  leaderAddress(): string | undefined;
}

export type Forward = (
  request: FastifyRequest,
  message: { path: string; body: unknown },
  signal: AbortSignal,
) => Promise<{ status: number; text: string }>;

/** Asks the leader in a runner's name, once: two replicas that disagree on who leads must not bounce a request. */
export function forwarder(keys: Keys, leadership: Leadership): Forward {
  const connect = () => new Agent({ connect: { ca: keys.ca, servername: keys.serverName, timeout: 2000 } });
  let agent = connect();
  keys.onRenewed(() => {
    void agent.close();
    agent = connect();
  });

  return async (request, { path, body }, signal) => {
    const address = leadership.leaderAddress();
    if (!address || request.headers[FORWARDED]) throw new HttpError(503, 'No replica leads at the moment.');
    const answer = await agent
      .request({
        origin: `https://${address.includes(':') ? `[${address}]` : address}:${OPERATOR.ports.api}`,
        path,
        method: 'POST',
        headers: { authorization: request.headers.authorization, 'content-type': 'application/json', [FORWARDED]: '1' },
        body: JSON.stringify(body),
        signal,
      })
      .catch(() => Promise.reject(new HttpError(503, 'The leader does not answer.')));
    return { status: answer.statusCode, text: await answer.body.text() };
  };
}
