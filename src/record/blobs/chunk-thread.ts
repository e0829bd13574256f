import { MessageChannel, Worker } from 'node:worker_threads';
import { MongoError } from 'mongodb';
import type { Database } from '../database.ts';
import type { MoveChunk } from './chunks.ts';

const ENTRY = new URL(import.meta.url.endsWith('.ts') ? './chunk-worker.ts' : './chunk-worker.mjs', import.meta.url);
/** Far longer than the driver lets an operation take. */
const IDLE_MS = 60_000;

/**
 * Moves chunks in a thread that lives while there are any. The driver leaves two copies of each to the garbage
 * collector, which is quick in that thread's small heap, and in the operator's would hold up everything else.
 */
export function chunkThread({ uri, closed }: Database): MoveChunk {
  let thread: { worker: Worker; idle: NodeJS.Timeout; failure?: Error } | undefined;
  closed.addEventListener('abort', () => thread?.worker.terminate());

  function start() {
    closed.throwIfAborted();
    const worker = new Worker(ENTRY, { workerData: uri, execArgv: [] });
    const stop = () => {
      if (thread === started) thread = undefined;
      void worker.terminate();
    };
    const started: NonNullable<typeof thread> = { worker, idle: setTimeout(stop, IDLE_MS).unref() };
    worker.on('error', (error: Error) => (started.failure = error)).on('exit', stop);
    worker.unref();
    return started;
  }

  return async (request) => {
    thread ??= start();
    const [own, { port1, port2 }] = [thread, new MessageChannel()];
    own.idle.refresh();
    own.worker.postMessage({ ...request, port: port2 }, [port2]);
    const { data, error } = await new Promise<{ data?: Uint8Array; error?: string }>((resolve) => {
      port1.once('message', resolve).once('close', () => resolve({ error: `Its thread ended. ${own.failure ?? ''}` }));
    });
    port1.close();
    if (error) throw new MongoError(`A chunk could not be moved. ${error}`);
    return data;
  };
}
