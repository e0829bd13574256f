import { RECOVERY_DEFAULTS } from '../../api/agent.ts';
import type { Checkout, Decision, Result } from '../../protocol/events.ts';
import type { Diagnosis } from '../../protocol/recovery.ts';
import { jobOf } from '../jobs.ts';
import { finish, queueAttempt, queueStage } from '../stages.ts';
import type { Job, RunState } from '../state.ts';
import { ACTIONS, addsAttempt, canBeFixed } from './actions.ts';
import { synthetic, verdictOf } from './verdict.ts';

/** The exit code by which an inspection says that there is no repository. */
export const CHECKOUT_GONE = 66;

/** A step without a checkout is diagnosed, and fixed, on the Run's latest one. */
export const checkoutOf = (state: RunState, job: Job): Checkout | undefined =>
  job.inputs.checkout ?? state.checkouts.latest;

const capsOf = ({ start }: RunState) => ({ ...RECOVERY_DEFAULTS, ...start.pinned.workflow.recovery });

const diagnosed = (job: Job, diagnosis: Diagnosis): Decision => ({
  type: 'Diagnosed',
  ...jobOf(job),
  attempt: job.attempt,
  diagnosis,
});

function unlessCapped(state: RunState, job: Job, next: Decision): Decision {
  const { maxDiagnoses } = capsOf(state);
  if (state.recovery.diagnoses < maxDiagnoses) return next;
  return diagnosed(job, synthetic('DiagnosisCap', `The Run has reached its maxDiagnoses of ${maxDiagnoses}.`));
}

const request = (job: Job): Decision => ({ type: 'DiagnosisRequested', ...jobOf(job) });

const gone = (job: Job, why: string): Decision => diagnosed(job, synthetic('CheckoutGone', why));

export function beginRecovery(state: RunState, job: Job): Decision {
  // What an earlier attempt left in the folder must not be fixed in place of work that never ran.
  if (job.stage === 'checkout') return gone(job, `The checkout could not be made. ${job.worked?.message ?? ''}`.trim());
  const first = checkoutOf(state, job) ? queueStage(state, job, job.attempt, 'inspect') : request(job);
  return unlessCapped(state, job, first);
}

function afterFix(state: RunState, job: Job, { exitCode, reason }: Result): Decision {
  if (reason || exitCode !== 0 || !canBeFixed({ state, job })) return queueAttempt(state, job, job.attempt);
  const { output, worker, agent } = job.worked ?? {};
  return finish(job, { exitCode: 0, reason: '', output, worker, agent });
}

export function afterRecoveryStage(state: RunState, job: Job, result: Result): Decision {
  if (job.stage === 'fix') return afterFix(state, job, result);
  if (job.stage === 'inspect') {
    if (result.exitCode !== CHECKOUT_GONE) return unlessCapped(state, job, request(job));
    return gone(job, `There is no repository at ${checkoutOf(state, job)?.path} to diagnose.`);
  }
  const verdict = verdictOf(result, { state, job });
  const isCapped = addsAttempt(verdict) && state.recovery.retries >= capsOf(state).maxRetries;
  return diagnosed(job, isCapped ? { ...verdict, cause: 'RetryCap' } : verdict);
}

export function carryOut(state: RunState, job: Job): Decision {
  const diagnosis = job.recovery?.diagnosis ?? synthetic('None', '');
  const { leadsTo } = ACTIONS[diagnosis.action];
  if (addsAttempt(diagnosis)) {
    const attempt = job.attempt + 1;
    return leadsTo === 'fix' && canBeFixed({ state, job })
      ? queueStage(state, job, attempt, 'fix')
      : queueAttempt(state, job, attempt);
  }
  const capped =
    diagnosis.cause === 'RetryCap'
      ? `The verdict was ${diagnosis.action}, but the Run has reached its maxRetries. `
      : '';
  const reason = leadsTo === 'Split' ? 'Split' : 'NeedsHuman';
  return finish(job, { exitCode: 1, ...job.worked, reason, message: `${capped}${diagnosis.reasoning}` });
}
