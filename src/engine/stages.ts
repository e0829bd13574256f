import { MOUNT_CHECK } from '../api/names.ts';
import type { Step } from '../api/step.ts';
import type { Decision, Result, Stage } from '../protocol/events.ts';
import { cachingOf } from './caching.ts';
import { needsCheckoutStage } from './checkouts.ts';
import type { RunState, Task } from './state.ts';
import { isPrelude, taskOf } from './tasks.ts';

/** Gives a reason to an exit code that does not count as success. */
export function judge(step: Step, result: Result): Result {
  const isTolerated = result.exitCode === 0 || step.successExitCodes?.includes(result.exitCode);
  return result.reason !== '' || isTolerated ? result : { ...result, reason: 'NonZeroExit' };
}

export function queueStage(state: RunState, task: Task, attempt: number, stage?: Stage, delaySecs = 0): Decision {
  const own = stage ? undefined : (task.pair ?? task.inputs.agent?.pair);
  const pair = stage === 'diagnose' ? state.start.recovery?.pair : own;
  return { type: 'AttemptQueued', ...taskOf(task), attempt, ...(stage && { stage }), delaySecs, ...(pair && { pair }) };
}

export function queueAttempt(state: RunState, task: Task, attempt: number, delaySecs = 0): Decision {
  return queueStage(state, task, attempt, needsCheckoutStage(state, task, attempt) ? 'checkout' : undefined, delaySecs);
}

export function finish(task: Task, outcome: Result): Decision {
  const { step, visit, item, call, recovery } = task;
  const result = {
    ...outcome,
    ...(task.tree?.commit && { commit: task.tree.commit }),
    ...(recovery?.diagnosis && { diagnosis: { ...recovery.diagnosis, manifests: undefined } }),
  };
  if (call !== undefined) return { type: 'CallEnded', ...taskOf(task), call, result };
  if (isPrelude(task)) {
    const reason = step === MOUNT_CHECK ? 'MountFailed' : result.reason;
    return { type: 'PreludeEnded', step, ...(result.reason && { reason, message: result.message ?? result.reason }) };
  }
  const cache = cachingOf(task);
  const ended = {
    step,
    visit,
    result,
    ...(cache && !result.reason && !result.reused && { cache }),
  };
  return item === undefined ? { type: 'VisitEnded', ...ended } : { type: 'ItemEnded', item, ...ended };
}
