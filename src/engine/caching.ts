import { createHash } from 'node:crypto';
import type { Caching } from '../protocol/inputs.ts';
import type { Task } from './state.ts';

/** What a task's result is cached under. With a checkout that takes the commit, which a kept tree does not have. */
export function cachingOf({ inputs: { cache, checkout }, tree }: Pick<Task, 'inputs' | 'tree'>): Caching | undefined {
  if (!cache || !checkout) return cache;
  if (tree?.commit === undefined) return undefined;
  return { ...cache, hash: createHash('sha256').update(`${cache.hash} ${tree.commit}`).digest('hex') };
}
