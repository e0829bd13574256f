import { cachingOf } from '../engine/caching.ts';
import { treeAfter } from '../engine/checkouts.ts';
import type { RunState, Task } from '../engine/state.ts';
import { judge, stepOf, taskKey, taskOf } from '../engine/tasks.ts';
import type { Fact } from '../protocol/events.ts';
import type { Result } from '../protocol/result.ts';
import type { Ports } from './ports.ts';

const REFUSED_WRITE = /read-only file ?system|\bEROFS\b/i;
const READ_ONLY =
  'It could not write. A step with "cache" gets shared volumes read-only, its checkout too, because a hit restores no files. Work on a copy in /tmp, or remove "cache".';

/** The commit is part of the key, so a step with a checkout is looked up only once it has been cloned. */
async function hitAfterClone(state: RunState, task: Task, cloned: Result, ports: Ports): Promise<Fact[]> {
  if (cloned.reason || cloned.exitCode !== 0 || task.stopping) return [];
  const cache = cachingOf({ inputs: task.inputs, tree: treeAfter(task, cloned) });
  const result = cache && (await ports.recall?.(state, task, { ...task.inputs, cache }));
  return result ? [{ type: 'ResultReused', ...taskOf(task), result }] : [];
}

async function explained(state: RunState, task: Task, result: Result, ports: Ports): Promise<Result> {
  const { workflow, directories } = state.start.pinned;
  const sharesVolumes = workflow.workspace !== undefined || Object.keys(directories).length > 0;
  if (!sharesVolumes || !result.worker || !judge(stepOf(state, task), result).reason) return result;
  for (const stream of ['stderr', 'stdout'] as const) {
    if (!REFUSED_WRITE.test((await ports.readStream(result.worker, stream)) ?? '')) continue;
    return { ...result, message: [result.message, READ_ONLY].filter(Boolean).join(' ') };
  }
  return result;
}

async function completed(state: RunState, fact: Fact, ports: Ports): Promise<Fact[]> {
  if (fact.type !== 'AttemptEnded') return [fact];
  const task = state.tasks.get(taskKey(fact));
  if (!task?.inputs.cache) return [fact];
  if (fact.stage === 'checkout') return [fact, ...(await hitAfterClone(state, task, fact.result, ports))];
  return [fact.stage ? fact : { ...fact, result: await explained(state, task, fact.result, ports) }];
}

/** Adds to the news of cached steps: a hit for the commit that was just cloned, or why a write failed. */
export async function withCaching(state: RunState, facts: Fact[], ports: Ports): Promise<Fact[]> {
  return (await Promise.all(facts.map((fact) => completed(state, fact, ports)))).flat();
}
