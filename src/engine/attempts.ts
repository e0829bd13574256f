import { RUN_LEASES } from '../api/names.ts';
import type { Step } from '../api/step.ts';
import { type Decision, imposed, type Result } from '../protocol/events.ts';
import { itemsToStart, resultOfItems } from './fan-out.ts';
import { attemptOf, callerOf, jobOf, stepOf } from './jobs.ts';
import { afterRecoveryStage, beginRecovery, carryOut } from './recovery/flow.ts';
import { finish, judge, queueAttempt, queueStage } from './stages.ts';
import type { Job, RunState } from './state.ts';
import { isToBeStopped, STOP_MESSAGES } from './stopping.ts';

/** When a wait for an answer or for leases runs out. */
export function deadlineOf({ phase, since, inputs }: Job): number | undefined {
  const secs =
    (phase === 'Asking' && inputs.timeoutSecs) || (phase === 'Leasing' ? inputs.leases?.timeoutSecs : undefined);
  return secs === undefined ? undefined : since + secs * 1000;
}

function afterFailure(state: RunState, step: Step, job: Job, result: Result): Decision {
  // An attempt count of 0 means that nothing ran: a gate, a reused result, a lease or a template.
  if (job.attempt === 0) return finish(job, result);
  const retries = job.attempt - 1 - (job.recovery?.attempts ?? 0);
  if (retries < (step.retry?.limit ?? 0)) return queueAttempt(state, job, job.attempt + 1, job.inputs.backoffSecs);
  return step.recover && state.start.recovery ? beginRecovery(state, job) : finish(job, result);
}

/** The codes that a step tolerates are its script's, not git's. */
function judgeCheckout(result: Result): Result {
  if (result.reason || result.exitCode === 0) return result;
  return { ...result, reason: 'CheckoutFailed', message: 'git could not make the checkout.' };
}

function afterStage(state: RunState, step: Step, job: Job, outcome: Result): Decision {
  if (job.stage && job.stage !== 'checkout') return afterRecoveryStage(state, job, outcome);
  const result = job.stage ? judgeCheckout(outcome) : judge(step, outcome);
  if (result.reason) return afterFailure(state, step, job, result);
  return job.stage ? queueStage(state, job, job.attempt) : finish(job, result);
}

const hasCalls = (state: RunState, job: Job): boolean =>
  job.calls !== undefined && state.jobs.values().some((it) => it.call !== undefined && callerOf(state, it) === job);

function stopJob(state: RunState, job: Job): Decision[] {
  if (job.fan && job.fan.started > job.fan.results.size) return [];
  if (job.phase === 'Running' && state.stop !== 'Deleted') {
    return job.stopping ? [] : [{ type: 'AttemptStopping', ...attemptOf(job) }];
  }
  if (hasCalls(state, job)) return [];
  if (job.phase === 'Done' && job.result && !job.stage) return [finish(job, judge(stepOf(state, job), job.result))];
  const result = imposed('Cancelled', STOP_MESSAGES[state.stop ?? 'Cancelled']);
  return [finish(job, { ...result, ...(job.binding && { worker: job.binding.worker }) })];
}

function beginWork(state: RunState, step: Step, job: Job): Decision {
  if (job.step === RUN_LEASES) return finish(job, { exitCode: 0, reason: '' });
  return step.gate ? { type: 'GateOpened', step: job.step, visit: job.visit } : queueAttempt(state, job, 1);
}

function timeOut(job: Job): Result {
  const { timeoutSecs, leases } = job.inputs;
  if (job.phase === 'Asking') return imposed('TimedOut', `Nobody answered within ${timeoutSecs} s.`);
  return imposed('LeaseTimeout', `Not granted within ${leases?.timeoutSecs} s. ${job.waiting?.message ?? ''}`.trim());
}

function advanceJob(state: RunState, job: Job, now: number): Decision[] {
  const step = stepOf(state, job);
  if (isToBeStopped(state, job)) return stopJob(state, job);
  if (job.phase === 'Done' && job.result) return hasCalls(state, job) ? [] : [afterStage(state, step, job, job.result)];
  if (job.fan) {
    const result = resultOfItems(step, job.inputs.items ?? [], job.fan);
    return result ? [finish(job, result)] : itemsToStart(step, job, job.fan);
  }
  if (job.phase === 'Rendered' && job.inputs.leases) return [{ type: 'LeasesRequested', ...jobOf(job) }];
  if (job.phase === 'Rendered' || job.phase === 'Leased') return [beginWork(state, step, job)];
  if (job.phase === 'Briefed') return [queueStage(state, job, job.attempt, 'diagnose')];
  if (job.phase === 'Diagnosed') return [carryOut(state, job)];
  // A timeout of 0 still gets one try: the wait has to be known before it can run out.
  const isWaiting = job.phase !== 'Leasing' || job.waiting !== undefined;
  return isWaiting && now >= (deadlineOf(job) ?? Infinity) ? [finish(job, timeOut(job))] : [];
}

/** Moves each job on by itself: asks for leases, opens gates, starts items, queues and retries attempts, and ends. */
export function advanceJobs(state: RunState, now: number): Decision[] {
  const decisions = [...state.jobs.values()].flatMap((job) => advanceJob(state, job, now));
  // Recovery's caps count across the Run, so each such decision has to see the one before it.
  const counted = decisions.find(({ type }) => type === 'DiagnosisRequested' || type === 'Diagnosed');
  return counted ? [counted] : decisions;
}
