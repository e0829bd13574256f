import { MOUNT_CHECK } from '../api/names.ts';
import type { Step } from '../api/step.ts';
import type { Decision, Result, Stage } from '../protocol/events.ts';
import { cachingOf } from './caching.ts';
import { needsCheckoutStage } from './checkouts.ts';
import { isPrelude, jobOf } from './jobs.ts';
import type { Job, RunState } from './state.ts';

/** Gives a reason to an exit code that does not count as success. */
export function judge(step: Step, result: Result): Result {
  const isTolerated = result.exitCode === 0 || step.successExitCodes?.includes(result.exitCode);
  return result.reason !== '' || isTolerated ? result : { ...result, reason: 'NonZeroExit' };
}

export function queueStage(state: RunState, job: Job, attempt: number, stage?: Stage, delaySecs = 0): Decision {
  const own = stage ? undefined : (job.pair ?? job.inputs.agent?.pair);
  const pair = stage === 'diagnose' ? state.start.recovery?.pair : own;
  return { type: 'AttemptQueued', ...jobOf(job), attempt, ...(stage && { stage }), delaySecs, ...(pair && { pair }) };
}

export function queueAttempt(state: RunState, job: Job, attempt: number, delaySecs = 0): Decision {
  return queueStage(state, job, attempt, needsCheckoutStage(state, job, attempt) ? 'checkout' : undefined, delaySecs);
}

export function finish(job: Job, outcome: Result): Decision {
  const { step, visit, item, call, recovery } = job;
  const result = {
    ...outcome,
    ...(job.tree?.commit && { commit: job.tree.commit }),
    ...(recovery?.diagnosis && { diagnosis: { ...recovery.diagnosis, manifests: undefined } }),
  };
  if (call !== undefined) return { type: 'CallEnded', ...jobOf(job), call, result };
  if (isPrelude(job)) {
    const reason = step === MOUNT_CHECK ? 'MountFailed' : result.reason;
    return { type: 'PreludeEnded', step, ...(result.reason && { reason, message: result.message ?? result.reason }) };
  }
  const cache = cachingOf(job);
  const ended = {
    step,
    visit,
    result,
    ...(cache && !result.reason && !result.reused && { cache }),
  };
  return item === undefined ? { type: 'VisitEnded', ...ended } : { type: 'ItemEnded', item, ...ended };
}
