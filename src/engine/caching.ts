import { createHash } from 'node:crypto';
import type { Caching } from '../protocol/events.ts';
import type { Job } from './state.ts';

/** What a job's result is cached under. With a checkout that takes the commit, which a kept tree does not have. */
export function cachingOf({ inputs: { cache, checkout }, tree }: Pick<Job, 'inputs' | 'tree'>): Caching | undefined {
  if (!cache || !checkout) return cache;
  if (tree?.commit === undefined) return undefined;
  return { ...cache, hash: createHash('sha256').update(`${cache.hash} ${tree.commit}`).digest('hex') };
}
