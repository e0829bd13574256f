import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Cut } from './cut.ts';
import type { MaskJob } from './mask.ts';

const ENTRY = new URL(import.meta.url.endsWith('.ts') ? './mask-worker.ts' : './mask-worker.mjs', import.meta.url);
/** For a job to wait for the thread, and as long again to be done. */
const PATIENCE_MS = 20_000;
const IDLE_MS = 60_000;
const HEAP_MIB = 192;

let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

function stop(): void {
  void thread?.terminate();
  thread = undefined;
}

function start(): Worker {
  const worker = new Worker(ENTRY, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB } });
  // The job under way hears of an error too. One that comes after it has given up must not end the operator.
  return worker.on('error', () => {});
}

async function run(job: MaskJob, queuedAt: number): Promise<string[]> {
  if (performance.now() - queuedAt > PATIENCE_MS) throw new Cut('The operator was too busy to mask it.');
  clearTimeout(idle);
  thread ??= start();
  try {
    thread.postMessage(job);
    const [texts] = await once(thread, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
    thread.unref();
    idle = setTimeout(stop, IDLE_MS).unref();
    return texts;
  } catch (cause) {
    stop();
    throw new Cut('Masking it took too much time or memory.', { cause });
  }
}

/** A step chooses both the values and the texts, and so how long the search takes. A thread can be stopped. */
export function maskInThread(job: MaskJob): Promise<string[]> {
  const queuedAt = performance.now();
  const masked = queue.then(() => run(job, queuedAt));
  queue = masked.then(
    () => {},
    () => {},
  );
  return masked;
}
