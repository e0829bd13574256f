import { request } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROCESS_HEADER } from '../../protocol/agent.ts';
import type { Operator } from '../channel.ts';
import { causeOf } from '../util.ts';

const CONNECT_MS = 3000;
/** The operator may leave a part waiting while it is busy with others. */
const SILENCE_MS = 60_000;
const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 1000;

/** The operator will never take this request. The message is its own, and is fit for users. */
export class BlobRefused extends Error {
  override name = 'BlobRefused';
  /** 413 for a size past a limit or a quota, 404 for a blob that the Run does not have, 410 once the attempt is over. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Repeats a request until the operator answers it, and gives the answer's body. Throws BlobRefused, or when aborted. */
export type Ask = (method: string, path: string, signal: AbortSignal, body?: Buffer | object) => Promise<Buffer>;

const mayPass = (status: number) => status >= 500 || status === 408 || status === 429;

function messageIn(body: Buffer): string {
  try {
    return String(JSON.parse(body.toString()).message);
  } catch {
    return body.toString('utf8', 0, 200);
  }
}

export function asker({ origin, agent, token }: Operator, processId: string): Ask {
  let lastFailure = '';

  function once(...[method, path, signal, body]: Parameters<Ask>): Promise<{ status: number; body: Buffer }> {
    const data = Buffer.isBuffer(body) ? body : body && Buffer.from(JSON.stringify(body));
    const headers = {
      authorization: `Bearer ${token}`,
      [PROCESS_HEADER]: processId,
      ...(data && { 'content-type': data === body ? 'application/octet-stream' : 'application/json' }),
    };
    return new Promise((resolve, reject) => {
      const options = { method, agent, headers, signal, timeout: CONNECT_MS };
      const outgoing = request(new URL(path, origin), options, (reply) => {
        const chunks: Buffer[] = [];
        reply.on('error', reject).on('data', (chunk: Buffer) => chunks.push(chunk));
        reply.on('end', () => {
          resolve({ status: reply.statusCode ?? 0, body: Buffer.concat(chunks) });
          // The answer came early, and the rest of the part is not wanted.
          if (!outgoing.writableFinished) outgoing.destroy();
        });
      });
      // This takes over from the short timeout once the socket is connected.
      outgoing.setTimeout(SILENCE_MS, () => outgoing.destroy(new Error('timed out')));
      outgoing.on('error', reject).end(data);
    });
  }

  return async (method, path, signal, sent) => {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LAST_RETRY_MS)) {
      try {
        signal.throwIfAborted();
        const { status, body } = await once(method, path, signal, sent);
        if (status === 200) return body;
        throw mayPass(status)
          ? new Error(`HTTP ${status} ${messageIn(body)}`)
          : new BlobRefused(status, messageIn(body));
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof BlobRefused) throw error;
        const failure = causeOf(error);
        if (failure !== lastFailure) process.stderr.write(`Trying the operator at ${origin.host} again: ${failure}\n`);
        lastFailure = failure;
      }
      await sleep(wait * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
    }
  };
}
