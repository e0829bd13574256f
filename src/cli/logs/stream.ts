import type { Step } from '../../api/step.ts';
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
export interface Output<Chunk = LogChunk> {
  attempt: Attempt;
  chunk?: Chunk;
}

/** Something that attempts store in numbered chunks, such as a log or a transcript. */
interface Source<Chunk> {
  /** Throws if the step can never have it. */
  require(events: RunEvent[], wanted: Wanted): Step | undefined;
  page(uid: string, worker: string, from: number): Promise<{ chunks: Chunk[]; more: boolean }>;
  placeOf(chunk: Chunk): number;
}

/** Reads a page at a time, and only as fast as the chunks are consumed. */
export class AttemptReader<Chunk> {
  /** The Run's, as `step` last saw them. */
  events: RunEvent[] = [];
  readonly #source: Source<Chunk>;
  readonly #access: Access;
  readonly #follow: boolean;
  readonly #next = new Map<string, number>();
  readonly #drained = new Set<string>();

  constructor(access: Access, follow: boolean, source: Source<Chunk>) {
    this.#source = source;
    this.#access = access;
    this.#follow = follow;
  }

  /** One attempt. When following, that is the one that runs or is about to, and it is followed to its end. */
  async *step(name: string, wanted: Wanted): AsyncGenerator<Output<Chunk>> {
    let chosen: Wanted | undefined;
    for await (const { run, events } of this.#looks(name)) {
      this.events = events;
      if (this.#source.require(events, wanted)?.forEach && wanted.item === undefined) {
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
    if (!chosen) throw noAttempt(this.events, wanted);
  }

  async *all(name: string): AsyncGenerator<Output<Chunk>> {
    for await (const { run, events } of this.#looks(name)) {
      for (const attempt of attemptsOf(events)) yield* this.#drain(run, attempt);
    }
  }

  /** A `forEach`, item after item. When following, one has to end before the next is shown. Returns whether that was all. */
  async *#items(run: RunSummary, events: RunEvent[], wanted: Wanted): AsyncGenerator<Output<Chunk>, boolean> {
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
  async *#drain({ uid }: RunSummary, attempt: Attempt): AsyncGenerator<Output<Chunk>> {
    const { worker } = attempt;
    // Not the worker: several tasks may have reused the same result.
    const key = label(attempt);
    if (!worker || this.#drained.has(key)) return;
    for (let more = true; more; ) {
      const read = () => this.#source.page(uid, worker, this.#next.get(key) ?? 0);
      const page = await (this.#follow ? outlasting(read) : read());
      for (const chunk of page.chunks) {
        this.#next.set(key, this.#source.placeOf(chunk) + 1);
        yield { attempt, chunk };
      }
      more = page.more;
    }
    if (this.#follow && attempt.endedAt === undefined) return;
    this.#drained.add(key);
    yield { attempt };
  }
}

export class LogReader extends AttemptReader<LogChunk> {
  constructor(access: Access, follow: boolean) {
    super(access, follow, {
      require: requireScript,
      page: (...place) => access.records.logPage(...place),
      placeOf: ({ seq }) => seq,
    });
  }
}
