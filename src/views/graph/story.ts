import type { RunIdentity } from '../../api/pinned.ts';
import { apply } from '../../engine/apply.ts';
import { begin, type RunState } from '../../engine/state.ts';
import { attemptOf, judge, stepOf, taskKey, taskOf } from '../../engine/tasks.ts';
import type { EdgeFate, RunEvent } from '../../protocol/events.ts';
import type { AttemptId } from '../../protocol/ids.ts';
import type { Diagnosis } from '../../protocol/recovery.ts';
import type { Result } from '../../protocol/result.ts';
import type { Spiral } from '../../protocol/spirals.ts';
import { totalOf } from '../../protocol/usage.ts';

export interface Attempt extends AttemptId {
  pair?: string;
  worker?: string;
  child?: RunIdentity;
  startedAt?: number;
  endedAt?: number;
  /** Its reason is empty only for a success. */
  result?: Result;
  diagnosis?: Diagnosis;
  /** The latest. */
  spiral?: Spiral;
}

export interface StepStory {
  /** The latest visit's. */
  startedAt?: number;
  endedAt?: number;
  attempts: Attempt[];
  calls: Array<{ time: number; tokens: number }>;
}

export interface EdgeStory {
  followed: number;
  latest: EdgeFate;
  /** The superseding step against whose result that was read. */
  against?: string;
}

/** A Run's state, and what the engine's own state forgets: past attempts, times and every edge's history. */
export class Story {
  readonly state: RunState;
  readonly edges = new Map<number, EdgeStory>();
  readonly #steps = new Map<string, StepStory>();
  /** By task. */
  readonly #latest = new Map<string, Attempt>();

  constructor([first, ...rest]: RunEvent[]) {
    if (!first) throw new Error('The record is empty.');
    this.state = begin(first);
    this.take(rest);
  }

  take(events: RunEvent[]): void {
    for (const event of events) {
      apply(this.state, event);
      if ('visit' in event) this.#note(event, this.step(event.step));
    }
  }

  step(name: string): StepStory {
    const story = this.#steps.get(name) ?? { attempts: [], calls: [] };
    this.#steps.set(name, story);
    return story;
  }

  #note(event: Extract<RunEvent, { visit: number }>, step: StepStory): void {
    const { at } = event;
    const latest = this.#latest.get(taskKey(event));
    const amend = (change: Partial<Attempt>) => latest && Object.assign(latest, change);
    switch (event.type) {
      case 'VisitStarted':
        Object.assign(step, { startedAt: at, endedAt: undefined });
        break;
      case 'VisitEnded':
        step.endedAt = at;
        for (const attempt of step.attempts) attempt.endedAt ??= at;
        break;
      case 'AttemptQueued':
        this.#add(step, { ...attemptOf(event), pair: event.pair });
        break;
      case 'AttemptStarted':
        amend({ startedAt: at, worker: event.worker });
        break;
      case 'ChildStarted':
        amend({ startedAt: at, child: event.child });
        break;
      case 'AttemptEnded':
        amend({
          endedAt: at,
          result: judge(event.stage ? { name: event.step } : stepOf(this.state, event), event.result),
        });
        break;
      case 'ResultReused': {
        const { result } = event;
        const reused = { ...taskOf(event), attempt: 1, endedAt: at, result, child: result.child };
        if (!result.workers?.length) this.#add(step, { ...reused, worker: result.worker });
        for (const [item, worker] of result.workers?.entries() ?? []) this.#add(step, { ...reused, item, worker });
        break;
      }
      case 'SpiralDetected':
        amend({ spiral: event });
        break;
      case 'Diagnosed':
        amend({ diagnosis: event.diagnosis });
        break;
      case 'ModelCalled':
        step.calls.push({ time: at, tokens: totalOf(event.tokens) });
        break;
      case 'EdgesRouted':
        for (const fate of event.edges) this.#route(fate, event.against);
    }
  }

  #add(step: StepStory, attempt: Attempt): void {
    step.attempts.push(attempt);
    this.#latest.set(taskKey(attempt), attempt);
  }

  #route(latest: EdgeFate, against?: string): void {
    const before = this.edges.get(latest.edge)?.followed ?? 0;
    this.edges.set(latest.edge, { latest, against, followed: before + Number(latest.fate === 'Followed') });
  }
}
