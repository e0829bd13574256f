import { cachingOf } from '../engine/caching.ts';
import { treeAfter } from '../engine/checkouts.ts';
import { jobKey, jobOf, stepOf } from '../engine/jobs.ts';
import { judge } from '../engine/stages.ts';
import type { Job, RunState } from '../engine/state.ts';
import type { Fact, Result } from '../protocol/events.ts';
import type { Ports } from './ports.ts';

const REFUSED_WRITE = /read-only file ?system|\bEROFS\b/i;
const READ_ONLY =
  'It could not write. A step with "cache" gets shared volumes read-only, its checkout too, because a hit restores no files. Work on a copy in /tmp, or remove "cache".';

/** The commit is part of the key, so a step with a checkout is looked up only once it has been cloned. */
async function hitAfterClone(state: RunState, job: Job, cloned: Result, ports: Ports): Promise<Fact[]> {
  if (cloned.reason || cloned.exitCode !== 0 || job.stopping) return [];
  const cache = cachingOf({ inputs: job.inputs, tree: treeAfter(job, cloned) });
  const result = cache && (await ports.recall?.(state, job, { ...job.inputs, cache }));
  return result ? [{ type: 'ResultReused', ...jobOf(job), result }] : [];
}

async function explained(state: RunState, job: Job, result: Result, ports: Ports): Promise<Result> {
  const { workflow, directories } = state.start.pinned;
  const sharesVolumes = workflow.workspace !== undefined || Object.keys(directories).length > 0;
  if (!sharesVolumes || !result.worker || !judge(stepOf(state, job), result).reason) return result;
  for (const stream of ['stderr', 'stdout'] as const) {
    if (!REFUSED_WRITE.test((await ports.readStream(result.worker, stream)) ?? '')) continue;
    return { ...result, message: [result.message, READ_ONLY].filter(Boolean).join(' ') };
  }
  return result;
}

async function completed(state: RunState, fact: Fact, ports: Ports): Promise<Fact[]> {
  if (fact.type !== 'AttemptEnded') return [fact];
  const job = state.jobs.get(jobKey(fact));
  if (!job?.inputs.cache) return [fact];
  if (fact.stage === 'checkout') return [fact, ...(await hitAfterClone(state, job, fact.result, ports))];
  return [fact.stage ? fact : { ...fact, result: await explained(state, job, fact.result, ports) }];
}

/** Adds to the news of cached steps: a hit for the commit that was just cloned, or why a write failed. */
export async function withCaching(state: RunState, facts: Fact[], ports: Ports): Promise<Fact[]> {
  return (await Promise.all(facts.map((fact) => completed(state, fact, ports)))).flat();
}
