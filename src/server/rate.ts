import { LRUCache } from 'lru-cache';
import { LIMITS } from '../api/limits.ts';
import { HttpError } from './errors.ts';

const CALLERS = 10_000;

/** Counts a caller's request, and refuses it if they have had their share of this second on this replica. */
export function rateLimit(
  now: () => number = Date.now,
  perSec: number = LIMITS.requestsPerSec,
): (caller: string) => void {
  const windows = new LRUCache<string, { second: number; count: number }>({ max: CALLERS });
  return (caller) => {
    const second = Math.floor(now() / 1000);
    const known = windows.get(caller);
    const count = known?.second === second ? known.count + 1 : 1;
    windows.set(caller, { second, count });
    if (count > perSec) {
      throw new HttpError(429, `Too many requests: the limit is ${perSec} a second.`);
    }
  };
}
