import { LIMITS } from '../../api/limits.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import { attemptOf, jobKey } from '../../engine/jobs.ts';
import type { Job, RunState } from '../../engine/state.ts';
import { type Fact, imposed, type Result } from '../../protocol/events.ts';
import type { Scene, SeenChild } from './scene.ts';

function resultOf(parent: RunIdentity, job: Job, { run, state }: SeenChild): Result | undefined {
  const failed = (cause: string) => imposed('SubgraphFailed', `The child Run ${job.child?.name} failed. ${cause}`);
  if (!state) return run?.status?.finishedAt ? failed('Its record is gone.') : undefined;
  const { ending, outputs, start } = state;
  if (!ending) return undefined;
  if (state.abort?.lost && !job.stopping) return failed('Part of its record is gone.');
  const output = JSON.stringify(outputs?.values ?? {});
  if (Buffer.byteLength(output) > LIMITS.outputBytes) {
    return imposed('InvalidOutput', `The child Run's outputs take more than ${LIMITS.outputBytes / 2 ** 20} MiB.`);
  }
  if (ending.phase === 'Succeeded') {
    return start.parent?.run.uid === parent.uid ? { exitCode: 0, reason: '', output } : failed('Another started it.');
  }
  if (job.stopping) return imposed('Cancelled', 'Stopped with the Run.');
  return {
    ...(state.stop === 'TimedOut' || state.stop === 'BudgetExceeded'
      ? imposed(state.stop, ending.message)
      : failed(ending.message)),
    output,
  };
}

/** What the child Runs have come to. One that has ended still counts as running while any of its Pods may be. */
export function endedChildren(state: RunState, scene: Scene): Fact[] {
  return [...state.live].flatMap(([name, { child, job: id, orphanedAt }]): Fact[] => {
    const seen = scene.children.get(name);
    if (!child || !seen) return [];
    const lingers = Boolean(seen.state?.live.size || seen.isBusy);
    if (orphanedAt !== undefined) {
      const hasStopped = !lingers && (seen.state ? seen.state.ending : !seen.run || seen.run.status?.finishedAt);
      return hasStopped ? [{ type: 'WorkerStopped', worker: name, step: id.step }] : [];
    }
    const job = state.jobs.get(jobKey(id));
    const result = job && resultOf(state.start.run, job, seen);
    return result
      ? [{ type: 'AttemptEnded', ...attemptOf(job), result: { ...result, child }, ...(lingers && { lingers }) }]
      : [];
  });
}
