import type { RunIdentity } from '../../api/pinned.ts';
import { BOOT_MS, type Demand } from './boots.ts';

/** A Run that waits asks again at least every 5 s. One that has not must not hold up the others. */
const STALE_MS = 15_000;
/** How long a node counts after the last step Pod was seen on it. */
const NODE_MS = 600_000;

type Queue = Map<string, { run: RunIdentity; until: number }>;

function expire(entries: Map<string, { until: number }>, now: number): void {
  for (const [key, { until }] of entries) if (now >= until) entries.delete(key);
}

/**
 * Lets only so many Pods boot at once: sandboxes that crowd a node's cores cost up to twice as much each.
 * Runs take turns. Those under way come first, then new ones, then early Pods.
 */
export class Ramp {
  readonly #perNode: number;
  readonly #wake: (run: RunIdentity) => void;
  readonly #nodes = new Map<string, { until: number }>();
  readonly #booting = new Map<string, { count: number; until: number }>();
  readonly #queues: Record<'underWay' | 'fresh' | 'early', Queue> = {
    underWay: new Map(),
    fresh: new Map(),
    early: new Map(),
  };

  /** A `perNode` of 0 sets no limit. */
  constructor(perNode: number, wake: (run: RunIdentity) => void) {
    this.#perNode = perNode;
    this.#wake = wake;
  }

  /** How many Pods the Run may create now, due ones first. If none, it is woken when its turn has come. */
  admit(run: RunIdentity, demand: Demand, now: number): number {
    const { due, early, booting } = demand;
    if (this.#perNode === 0) return due + early;
    for (const node of demand.nodes) this.#nodes.set(node, { until: now + NODE_MS });
    this.#count(run, booting, now);
    this.#enqueue(run, demand, now);
    const free = this.#free(now);
    const line = this.#foremost(free + 1, now);
    const place = line.findIndex(({ uid }) => uid === run.uid);
    const mostWanted = due > 0 && line.length > 1 ? due : due + early;
    const admitted = place < 0 ? 0 : Math.min(mostWanted, free - place);
    if (admitted > 0) for (const queue of Object.values(this.#queues)) queue.delete(run.uid);
    this.settle(run, booting + admitted, now);
    return admitted;
  }

  /** Says how many of the Run's Pods are booting, and passes what is free on to the next in line. */
  settle(run: RunIdentity, booting: number, now: number): void {
    if (this.#perNode === 0) return;
    this.#count(run, booting, now);
    for (const next of this.#foremost(this.#free(now), now)) this.#wake(next);
  }

  #count({ uid }: RunIdentity, count: number, now: number): void {
    if (count === 0) this.#booting.delete(uid);
    else this.#booting.set(uid, { count, until: now + BOOT_MS });
  }

  /** A Run keeps its place for as long as it waits in the same queue. */
  #enqueue(run: RunIdentity, { due, early, hasBegun }: Demand, now: number): void {
    const { underWay, fresh, early: last } = this.#queues;
    const own = due > 0 ? (hasBegun ? underWay : fresh) : early > 0 ? last : undefined;
    for (const queue of [underWay, fresh, last]) if (queue !== own) queue.delete(run.uid);
    own?.set(run.uid, { run, until: now + STALE_MS });
  }

  #free(now: number): number {
    expire(this.#nodes, now);
    expire(this.#booting, now);
    const limit = this.#perNode * Math.max(1, this.#nodes.size);
    return Math.max(
      0,
      this.#booting.values().reduce((left, { count }) => left - count, limit),
    );
  }

  #foremost(count: number, now: number): RunIdentity[] {
    return Object.values(this.#queues)
      .values()
      .flatMap((queue) => queue.values())
      .filter(({ until }) => now < until)
      .take(count)
      .map(({ run }) => run)
      .toArray();
  }
}
