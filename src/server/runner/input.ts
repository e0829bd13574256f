import { setTimeout } from 'node:timers/promises';
import type { InputPage } from '../../protocol/debug.ts';
import type { InputStore } from '../../record/input.ts';

/** Any replica may have stored the input, so it is looked for again and again. */
const LOOK_MS = 100;

/** Waits until there is input, or `signal` aborts. */
export async function nextInput(store: InputStore, uid: string, from: number, signal: AbortSignal): Promise<InputPage> {
  for (;;) {
    const chunks = await store.read(uid, from);
    if (chunks.length > 0 || signal.aborted) return { chunks };
    await setTimeout(LOOK_MS);
  }
}
