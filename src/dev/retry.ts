import pRetry from 'p-retry';

/** Repeats `attempt` until it stops throwing. When time is up, its last error is thrown. */
export function retry<T>(attempt: () => T | Promise<T>, timeoutMs: number, signal?: AbortSignal): Promise<T> {
  async function tryOnce(): Promise<T> {
    try {
      return await attempt();
    } catch (error) {
      // p-retry gives up on a TypeError, but reading a field that is not there yet throws one.
      throw error instanceof TypeError ? new Error(error.message, { cause: error }) : error;
    }
  }
  // Each try may start a program, which takes the processor from what it waits for.
  const pauses = { minTimeout: 200, factor: 1.3, maxTimeout: 1000 };
  return pRetry(tryOnce, { ...pauses, retries: Infinity, maxRetryTime: timeoutMs, signal });
}
