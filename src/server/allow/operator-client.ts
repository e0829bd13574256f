import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { json } from 'node:stream/consumers';
import pRetry from 'p-retry';
import { CONNECTIONS_PATH, type Note, type NoteReceipt } from '../../protocol/connections.ts';
import { HttpError } from '../errors.ts';
import type { Post } from './session.ts';

/** Enough for the operator or MongoDB to restart. */
const PATIENCE_MS = 60_000;
const ANSWER_MS = 15_000;

export interface OperatorAddress {
  url: string;
  serverName: string;
  /** The authorities in PEM. They are renewed, and so asked for each time. */
  ca(): string;
}

export function operatorClient({ url, serverName: servername, ca }: OperatorAddress): Post {
  const agent = new Agent({ keepAlive: true });

  async function post(note: Note): Promise<NoteReceipt> {
    const options = { method: 'POST', headers: { 'content-type': 'application/json' }, agent, servername, ca: ca() };
    const outgoing = request(new URL(CONNECTIONS_PATH, url), { ...options, signal: AbortSignal.timeout(ANSWER_MS) });
    outgoing.on('error', () => {}).end(JSON.stringify(note));
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    const body = await json(answer);
    if (answer.statusCode === 200) return body as NoteReceipt;
    const isFinal = [400, 401, 403].includes(answer.statusCode ?? 0);
    throw isFinal ? new HttpError(403, "This is no running step's pass to the proxy.") : new Error('Not now.');
  }

  return (note) =>
    pRetry(() => post(note), {
      retries: Infinity,
      minTimeout: 100,
      maxTimeout: 1000,
      maxRetryTime: PATIENCE_MS,
      shouldRetry: ({ error }) => !(error instanceof HttpError),
    }).catch((error: unknown) => {
      if (error instanceof HttpError) throw error;
      throw new HttpError(503, 'Sluice cannot record this connection at the moment, and so does not make it.');
    });
}
