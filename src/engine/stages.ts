import { MOUNT_CHECK } from '../api/names.ts';
import type { Decision } from '../protocol/events.ts';
import type { Stage } from '../protocol/ids.ts';
import type { Result } from '../protocol/result.ts';
import { cachingOf } from './caching.ts';
import { needsCheckoutStage } from './checkouts.ts';
import { conversationLeft } from './conversations.ts';
import type { RunState, Task } from './state.ts';
import { isPrelude, taskOf } from './tasks.ts';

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
    ...conversationLeft(task, outcome),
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
