import type { Tokens } from '../../protocol/usage.ts';
import type { Dialect, Metered } from './dialect.ts';
import { errorIn, type Fault, faultOfEvent } from './faults.ts';
import { type Json, objectOf } from './json.ts';
import type { Prepared } from './request.ts';

/** Prose and code take about four. */
const BYTES_PER_TOKEN = 3;

export const NO_TOKENS: Tokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

/** For a call whose usage is never told. Reasoning does not show in a stream, so all the output allowed is counted. */
export const estimateOf = ({ body, maxOutput }: Prepared): Tokens => ({
  ...NO_TOKENS,
  input: Math.ceil(body.length / BYTES_PER_TOKEN),
  output: maxOutput,
});

/** Follows one answer, and knows at any moment what to charge should it go no further. */
export class Meter {
  readonly #dialect: Dialect;
  readonly #estimate: Tokens;
  #usage: Json = {};
  #isFinal = false;
  #isIncomplete = false;
  hasContent = false;
  isEnding = false;
  /** An error that came before all content and reasoning. */
  fault: Fault | undefined;

  constructor(dialect: Dialect, request: Prepared) {
    this.#dialect = dialect;
    this.#estimate = estimateOf(request);
  }

  /** `name` is the event's own, in a stream. */
  readEvent(event: Json, name?: string): void {
    const error = errorIn(event, name);
    if (error && !this.hasContent) this.fault ??= faultOfEvent(error);
    // `[DONE]` is no object, and follows an error too.
    this.hasContent ||= !error && Object.keys(event).length > 0 && !this.#dialect.isOpening(event);
    this.isEnding ||= error !== undefined || this.#dialect.isEnding(event);
    this.#isIncomplete ||=
      objectOf(objectOf(event.response ?? event).incomplete_details).reason === 'max_output_tokens';
    const told = Object.entries(objectOf(this.#dialect.usageIn(event))).filter(([, count]) => count !== null);
    this.#usage = { ...this.#usage, ...Object.fromEntries(told) };
    this.#isFinal ||= this.isEnding && told.length > 0;
  }

  readWhole(answer: Json): void {
    this.isEnding = true;
    this.readEvent(answer);
  }

  get tokens(): Metered {
    const told = this.#dialect.tokensOf(this.#usage);
    if (told && this.#isFinal) return told;
    // It stands for an HTTP error, which is free.
    if (this.fault && !this.hasContent) return NO_TOKENS;
    return told ? { ...told, output: Math.max(told.output, this.#estimate.output) } : this.#estimate;
  }

  /** Whether the answer ended because it had used all the output that it was allowed. */
  get isCut(): boolean {
    const told = this.#isFinal ? this.#dialect.tokensOf(this.#usage) : undefined;
    return this.#isIncomplete || (told?.output ?? 0) >= this.#estimate.output;
  }
}
