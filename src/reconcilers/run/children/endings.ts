import { LIMITS } from '../../../api/limits.ts';
import type { RunIdentity } from '../../../api/pinned.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { attemptOf, taskKey } from '../../../engine/tasks.ts';
import type { Fact } from '../../../protocol/events.ts';
import { imposed, type Result } from '../../../protocol/result.ts';
import type { Observation, SeenChild } from '../observation/index.ts';

function resultOf(parent: RunIdentity, task: Task, { run, state }: SeenChild): Result | undefined {
  const failed = (cause: string) => imposed('SubgraphFailed', `The child Run ${task.child?.name} failed. ${cause}`);
  if (!state) return run?.status?.finishedAt ? failed('Its record is gone.') : undefined;
  const { ending, outputs, start } = state;
  if (!ending) return undefined;
  if (state.abort?.lost && !task.stopping) return failed('Part of its record is gone.');
  const output = JSON.stringify(outputs?.values ?? {});
  if (Buffer.byteLength(output) > LIMITS.outputBytes) {
    return imposed('InvalidOutput', `The child Run's outputs take more than ${LIMITS.outputBytes / 2 ** 20} MiB.`);
  }
  if (ending.phase === 'Succeeded') {
    return start.parent?.run.uid === parent.uid ? { exitCode: 0, reason: '', output } : failed('Another started it.');
  }
  if (task.stopping) return imposed('Cancelled', 'Stopped with the Run.');
  return {
    ...(state.stop === 'TimedOut' || state.stop === 'BudgetExceeded'
      ? imposed(state.stop, ending.message)
      : failed(ending.message)),
    output,
  };
}

/** What the child Runs have come to. One that has ended still counts as running while any of its Pods may be. */
export function endedChildren(state: RunState, observation: Observation): Fact[] {
  return [...state.live].flatMap(([name, { child, task: id, orphanedAt }]): Fact[] => {
    const seen = observation.children.get(name);
    if (!child || !seen) return [];
    const lingers = Boolean(seen.state?.live.size || seen.isBusy);
    if (orphanedAt !== undefined) {
      const hasStopped = !lingers && (seen.state ? seen.state.ending : !seen.run || seen.run.status?.finishedAt);
      return hasStopped ? [{ type: 'WorkerStopped', worker: name, step: id.step }] : [];
    }
    const task = state.tasks.get(taskKey(id));
    const result = task && resultOf(state.start.run, task, seen);
    return result
      ? [{ type: 'AttemptEnded', ...attemptOf(task), result: { ...result, child }, ...(lingers && { lingers }) }]
      : [];
  });
}
