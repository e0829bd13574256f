import type { LogChunk, Stream } from '../protocol/runner.ts';
import type { Printed, Spool } from './spool.ts';

/** How long output waits for more. A step that is over by then sends it all with its report. */
const LINGER_MS = 200;

/** Sends the spool's batches in order, one at a time. */
export class Shipper {
  readonly #spool: Spool;
  readonly #deliver: (chunks: LogChunk[]) => Promise<unknown>;
  #wake = (): void => {};
  #closed = false;
  #shipping: Promise<void> | undefined;

  constructor(spool: Spool, deliver: (chunks: LogChunk[]) => Promise<unknown>) {
    this.#spool = spool;
    this.#deliver = deliver;
  }

  write(stream: Stream, printed: Printed): void {
    this.#spool.append(stream, printed, Date.now());
    if (this.#spool.batches > 0) this.#shipping ??= this.#ship();
  }

  /** Waits until all but the last batch is stored, and returns that one for the report. */
  async close(): Promise<LogChunk[]> {
    this.#closed = true;
    this.#wake();
    await this.#shipping;
    return this.#spool.take();
  }

  async #ship(): Promise<void> {
    do {
      if (this.#spool.batches === 1) await this.#linger();
      if (this.#due()) await this.#deliver(this.#spool.take());
    } while (this.#due());
    this.#shipping = undefined;
  }

  #due(): boolean {
    return this.#spool.batches > (this.#closed ? 1 : 0);
  }

  #linger(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, LINGER_MS);
    });
  }
}
