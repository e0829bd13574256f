import { setTimeout as sleep } from 'node:timers/promises';
import { REACHED_HEADER, WAITS_HEADER } from '../../protocol/provider-waits.ts';

/** An attempt's wait for its provider. It outlasts a request, so a harness that gives up and asks anew still waits. */
export class Waiting {
  #count = 0;
  #until = 0;
  #hasReached = false;

  /** What the gateway chooses the next wait by. */
  get headers(): Record<string, string> {
    return { [WAITS_HEADER]: String(this.#count), [REACHED_HEADER]: String(this.#hasReached) };
  }

  begin(ms: number): void {
    this.#count++;
    this.#until = Math.max(this.#until, Date.now() + ms);
    this.#hasReached = true;
  }

  /** The provider has answered. */
  end(): void {
    this.#count = 0;
    this.#hasReached = true;
  }

  async over(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.#until) await sleep(this.#until - Date.now(), undefined, { signal });
  }
}
