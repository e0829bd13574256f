import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from './util.ts';

const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 1000;

export type Persist = <T>(request: () => Promise<T>, signal?: AbortSignal) => Promise<T>;

/** Repeats a request to the operator until it succeeds, fails for good or is aborted. Each new cause is logged once. */
export function persisting(origin: URL, isFinal: (error: unknown) => boolean): Persist {
  let lastFailure = '';
  return async (request, signal) => {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LAST_RETRY_MS)) {
      try {
        signal?.throwIfAborted();
        return await request();
      } catch (error) {
        signal?.throwIfAborted();
        if (isFinal(error)) throw error;
        const failure = causeOf(error);
        if (failure !== lastFailure) process.stderr.write(`Trying the operator at ${origin.host} again: ${failure}\n`);
        lastFailure = failure;
      }
      await sleep(wait * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
    }
  };
}
