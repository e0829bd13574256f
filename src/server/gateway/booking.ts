import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import type { ModelCall } from '../../protocol/usage.ts';
import { type CallStore, LAPSE_MS } from '../../record/calls.ts';

const WAIT_MS = 200;

/** A call that is stored at its estimate before it is made, so that not even a crash makes it free. */
export interface Booking {
  settle(call: ModelCall): Promise<void>;
  /** The call was never made. */
  cancel(): Promise<void>;
}

/** Gives up once the booking has lapsed, when the estimate stands. */
const insist = (write: () => Promise<void>): Promise<void> =>
  pRetry(write, { retries: Infinity, minTimeout: WAIT_MS, factor: 1, maxRetryTime: LAPSE_MS });

/** Waits until no other call is open in this `lane`, on any replica. */
export async function book(
  calls: CallStore,
  { namespace, lane }: { namespace: string; lane: string },
  estimate: ModelCall,
  signal: AbortSignal,
): Promise<Booking> {
  const discard = () => insist(() => calls.discard(estimate.id));
  const open = () =>
    calls.open(namespace, lane, estimate).catch((error: unknown) => {
      // The write may have landed all the same.
      discard().catch(() => {});
      throw error;
    });
  while (!(await open())) await sleep(WAIT_MS, undefined, { signal });

  const renewal = setInterval(() => calls.renew(estimate.id).catch(() => {}), LAPSE_MS / 4);
  const stop = () => clearInterval(renewal);
  return { settle: (call) => insist(() => calls.settle(call)).finally(stop), cancel: () => discard().finally(stop) };
}
