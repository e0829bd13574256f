import { LRUCache } from 'lru-cache';
import { isQueued } from '../../../engine/concurrency/queued.ts';
import { heldWaiting } from '../../../engine/ready.ts';
import type { RunState } from '../../../engine/state.ts';
import type { Journal } from '../journal.ts';

/** Enough for the passes that follow a gate's opening. */
const MOST_PARKED = 200;

/** It waits for people, the clock or its concurrency group alone, which may take days. */
function isParked(state: RunState): boolean {
  const { tasks, workers, live } = state;
  if (isQueued(state)) return !state.ending;
  return workers.size + live.size === 0 && tasks.size > 0 && tasks.values().every((task) => heldWaiting(state, task));
}

/** The journals of the Runs under way, so that a record is read once. Those that only wait may be dropped, and read again. */
export class JournalCache {
  readonly #active = new Map<string, Journal>();
  readonly #parked = new LRUCache<string, Journal>({ max: MOST_PARKED });

  has(key: string): boolean {
    return this.#active.has(key) || this.#parked.has(key);
  }

  get(key: string): Journal | undefined {
    return this.#active.get(key) ?? this.#parked.get(key);
  }

  set(key: string, journal: Journal): void {
    this.delete(key);
    (isParked(journal.state) ? this.#parked : this.#active).set(key, journal);
  }

  delete(key: string): void {
    this.#active.delete(key);
    this.#parked.delete(key);
  }
}
