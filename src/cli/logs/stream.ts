import type { RunEvent } from '../../protocol/events.ts';
import type { RunSummary } from '../../protocol/records.ts';
import type { LogChunk } from '../../protocol/runner.ts';
import {
  type Attempt,
  attemptsOf,
  itemAttempts,
  latestAttempt,
  noAttempt,
  requireScript,
  type Wanted,
  wasSkipped,
} from '../../views/attempts.ts';
import { label } from '../../views/text/format.ts';
import { outlasting } from '../cluster/errors.ts';
import { type Access, followRun, readRun, readStartedRun } from '../cluster/index.ts';

/** A chunk of an attempt's output or, without one, the end of that output. */
export interface Output {
  attempt: Attempt;
  chunk?: LogChunk;
}

/** Reads logs a page at a time, and only as fast as they are consumed. */
export class LogReader {
  readonly #access: Access;
  readonly #follow: boolean;
  readonly #next = new Map<string, number>();
  readonly #drained = new Set<string>();

  constructor(access: Access, follow: boolean) {
    this.#access = access;
    this.#follow = follow;
  }

  /** One attempt. When following, that is the one that runs or is about to, and it is followed to its end. */
  async *step(name: string, wanted: Wanted): AsyncGenerator<Output> {
    let chosen: Wanted | undefined;
    let known: RunEvent[] = [];
    for await (const { run, events } of this.#looks(name)) {
      known = events;
      if (requireScript(events, wanted)?.forEach && wanted.item === undefined) {
        const visits = events.filter((event) => event.type === 'VisitStarted' && event.step === wanted.step).length;
        if (visits === 0 && wasSkipped(events, wanted.step)) break;
        if (visits < (wanted.visit ?? 1)) continue;
        chosen ??= { ...wanted, visit: wanted.visit ?? visits };
        if (yield* this.#items(run, events, chosen)) return;
        continue;
      }
      const coming = attemptsOf(events).findLast(
        (it) =>
          it.step === wanted.step && it.item === wanted.item && it.call === wanted.call && it.endedAt === undefined,
      );
      const isOpen = wanted.visit === undefined && wanted.attempt === undefined;
      const isAhead = coming?.stage === wanted.stage ? coming && !coming.worker : coming?.stage === 'checkout';
      if (this.#follow && isOpen && !chosen && isAhead) continue;
      const attempt = latestAttempt(events, chosen ?? wanted);
      if (!attempt && wasSkipped(events, wanted.step)) break;
      if (!attempt) continue;
      chosen = attempt;
      yield* this.#drain(run, attempt);
      if (attempt.endedAt !== undefined) return;
    }
    if (!chosen) throw noAttempt(known, wanted);
  }

  async *all(name: string): AsyncGenerator<Output> {
    for await (const { run, events } of this.#looks(name)) {
      for (const attempt of attemptsOf(events)) yield* this.#drain(run, attempt);
    }
  }

  /** A `forEach`, item after item. When following, one has to end before the next is shown. Returns whether that was all. */
  async *#items(run: RunSummary, events: RunEvent[], wanted: Wanted): AsyncGenerator<Output, boolean> {
    const ends = events
      .filter((event) => event.type === 'ItemEnded' || event.type === 'VisitEnded')
      .filter(({ step, visit }) => step === wanted.step && visit === wanted.visit);
    const isOver = !this.#follow || ends.some(({ type }) => type === 'VisitEnded');
    const ended = new Set(ends.map((event) => 'item' in event && event.item));
    for (const [at, attempt] of itemAttempts(events, wanted).entries()) {
      if (!isOver && attempt.item !== at) break;
      yield* this.#drain(run, attempt);
      if (!isOver && !ended.has(at)) break;
    }
    return isOver;
  }

  /** All of the Run's events so far: once, or when following, again and again until it ends. */
  async *#looks(name: string): AsyncGenerator<{ run: RunSummary; events: RunEvent[] }> {
    if (!this.#follow) {
      yield await readStartedRun(this.#access, name);
      return;
    }
    const { run } = await readRun(this.#access, name);
    let events: RunEvent[] = [];
    for await (const news of followRun(this.#access, run)) {
      events = events.concat(news.events);
      if (events.length > 0) yield { run, events };
    }
  }

  /** An attempt's end is recorded after its last chunk, so one more reading after that end has them all. */
  async *#drain({ uid }: RunSummary, attempt: Attempt): AsyncGenerator<Output> {
    const { worker } = attempt;
    // Not the worker: several tasks may have reused the same result.
    const key = label(attempt);
    if (!worker || this.#drained.has(key)) return;
    for (let more = true; more; ) {
      const read = () => this.#access.records.logPage(uid, worker, this.#next.get(key) ?? 0);
      const page = await (this.#follow ? outlasting(read) : read());
      for (const chunk of page.chunks) {
        this.#next.set(key, chunk.seq + 1);
        yield { attempt, chunk };
      }
      more = page.more;
    }
    if (this.#follow && attempt.endedAt === undefined) return;
    this.#drained.add(key);
    yield { attempt };
  }
}
