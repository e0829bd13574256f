import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../controller/errors.ts';
import type { Context } from './context.ts';

const PAUSE_MS = 60_000;

/** Collects blobs and cached paths, moves the logs of ended Runs to S3, and measures the store. No Run waits for any of it. */
export function blobUpkeep({ record, metrics, log, now }: Pick<Context, 'record' | 'metrics' | 'log' | 'now'>) {
  const stopped = new AbortController();
  const { signal } = stopped;

  async function repeat(what: string, task: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      await task().catch((error: unknown) => signal.aborted || log.warn(`Cannot ${what}`, { error: messageOf(error) }));
      await sleep(PAUSE_MS, undefined, { signal, ref: false }).catch(() => {});
    }
  }

  async function measure(): Promise<void> {
    const usage = await record.blobs.usage();
    if (!signal.aborted) metrics.watch({ blobs: () => usage });
  }

  return {
    // Each on its own, so that a backlog of one does not hold up the others.
    async start() {
      void repeat('collect blobs', () => record.blobs.collect(signal));
      void repeat('expire cached paths', () => record.cachedPaths.expire());
      void repeat('move logs to S3', () => record.moveLogs(now(), signal));
      void repeat('measure the blob store', measure);
    },
    /** It need not wait: every step is safe beside the next leader's. */
    stop: async () => stopped.abort(),
  };
}
