import type { CachedPath } from '../api/cached-paths.ts';
import { scopesOf } from '../engine/cache-scopes.ts';
import type { RunState, Task } from '../engine/state.ts';
import { stepOf } from '../engine/tasks.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { EvaluationError } from './ports.ts';
import type { Render } from './renderer.ts';

const LONGEST = 4096;

async function renderOne(entry: CachedPath, place: string, render: Render): Promise<CachedPath> {
  async function field(name: string, source: string, mayBeEmpty = false): Promise<string> {
    const value = (await render(`${place}.${name}`, source)).trim();
    if (value === '' && !mayBeEmpty) throw new EvaluationError(`${place}.${name}: it is empty.`);
    if (value.includes('\0') || value.length > LONGEST)
      throw new EvaluationError(`${place}.${name}: it may have no NUL character, and at most ${LONGEST} characters.`);
    return value;
  }
  async function list(name: 'keyFiles' | 'fallbackScopes', mayBeEmpty = false): Promise<string[] | undefined> {
    const values: string[] = [];
    for (const [at, source] of (entry[name] ?? []).entries())
      values.push(await field(`${name}[${at}]`, source, mayBeEmpty));
    return entry[name] && values;
  }
  return {
    path: await field('path', entry.path),
    key: await field('key', entry.key),
    keyFiles: await list('keyFiles'),
    scope: entry.scope && (await field('scope', entry.scope, true)),
    fallbackScopes: await list('fallbackScopes', true),
  };
}

export async function renderCachedPaths(
  state: RunState,
  task: Task,
  render: Render,
): Promise<Pick<Inputs, 'cachedPaths' | 'cacheScopes'>> {
  const step = stepOf(state, task);
  // Files in a workspace can change a result without changing its key, so an outsider's results are kept apart too.
  const isolation = step.cache && state.start.startedBy?.isolation;
  if (!step.cachedPaths) return isolation ? { cacheScopes: [[isolation]] } : {};
  const cachedPaths: CachedPath[] = [];
  for (const [at, entry] of step.cachedPaths.entries())
    cachedPaths.push(await renderOne(entry, `cachedPaths[${at}]`, render));
  return { cachedPaths, ...(step.cache && { cacheScopes: cachedPaths.map((entry) => scopesOf(state, task, entry)) }) };
}
