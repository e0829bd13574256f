import { RECOVERY_DEFAULTS } from '../../api/agent.ts';
import type { Decision } from '../../protocol/events.ts';
import type { Checkout } from '../../protocol/inputs.ts';
import { NOT_CLOSED } from '../../protocol/network.ts';
import type { Diagnosis } from '../../protocol/recovery.ts';
import { addsAttempt, LEADS_TO } from '../../protocol/recovery.ts';
import type { Result } from '../../protocol/result.ts';
import { finish, queueAttempt, queueStage } from '../stages.ts';
import type { RunState, Task } from '../state.ts';
import { taskOf } from '../tasks.ts';
import { canBeFixed } from './actions.ts';
import { synthetic, verdictOf } from './verdict.ts';

/** The exit code by which an inspection says that there is no repository. */
export const CHECKOUT_GONE = 66;

/** A step without a checkout is diagnosed, and fixed, on the Run's latest one. */
export const checkoutOf = (state: RunState, task: Task): Checkout | undefined =>
  task.inputs.checkout ?? state.checkouts.latest;

const capsOf = ({ start }: RunState) => ({ ...RECOVERY_DEFAULTS, ...start.pinned.workflow.recovery });

const diagnosed = (task: Task, diagnosis: Diagnosis): Decision => ({
  type: 'Diagnosed',
  ...taskOf(task),
  attempt: task.attempt,
  diagnosis,
});

function unlessCapped(state: RunState, task: Task, next: Decision): Decision {
  const { maxDiagnoses } = capsOf(state);
  if (state.recovery.diagnoses < maxDiagnoses) return next;
  return diagnosed(task, synthetic('DiagnosisCap', `The Run has reached its maxDiagnoses of ${maxDiagnoses}.`));
}

const request = (task: Task): Decision => ({ type: 'DiagnosisRequested', ...taskOf(task) });

const gone = (task: Task, why: string): Decision => diagnosed(task, synthetic('CheckoutGone', why));

export function beginRecovery(state: RunState, task: Task): Decision {
  // What an earlier attempt left in the folder must not be fixed in place of work that never ran.
  if (task.stage === 'checkout')
    return gone(task, `The checkout could not be made. ${task.worked?.message ?? ''}`.trim());
  const first = checkoutOf(state, task) ? queueStage(state, task, task.attempt, 'inspect') : request(task);
  return unlessCapped(state, task, first);
}

function afterFix(state: RunState, task: Task, { exitCode, reason, artifacts, diffs }: Result): Decision {
  if (reason || exitCode !== 0 || !canBeFixed({ state, task })) return queueAttempt(state, task, task.attempt);
  const { output, worker, agent } = task.worked ?? {};
  return finish(task, {
    exitCode: 0,
    reason: '',
    output,
    worker,
    agent,
    ...(artifacts && { artifacts }),
    ...(diffs && { diffs }),
  });
}

/** The inspection and the diagnosis are closed even if the step is open, so the step's own mend would not help them. */
function notClosed(task: Task, result: Result): Decision {
  if (task.stage === 'fix') return finish(task, result);
  const why = `Recovery runs in closed Pods, whatever the step's \`network\` is. ${result.message ?? ''}`;
  return diagnosed(task, synthetic(NOT_CLOSED, why));
}

export function afterRecoveryStage(state: RunState, task: Task, result: Result): Decision {
  if (result.reason === NOT_CLOSED) return notClosed(task, result);
  if (task.stage === 'fix') return afterFix(state, task, result);
  if (task.stage === 'inspect') {
    if (result.exitCode !== CHECKOUT_GONE) return unlessCapped(state, task, request(task));
    return gone(task, `There is no repository at ${checkoutOf(state, task)?.path} to diagnose.`);
  }
  const verdict = verdictOf(result, { state, task });
  const isCapped = addsAttempt(verdict) && state.recovery.retries >= capsOf(state).maxRetries;
  return diagnosed(task, isCapped ? { ...verdict, cause: 'RetryCap' } : verdict);
}

export function carryOut(state: RunState, task: Task): Decision {
  const diagnosis = task.recovery?.diagnosis ?? synthetic('None', '');
  const leadsTo = LEADS_TO[diagnosis.action];
  if (addsAttempt(diagnosis)) {
    const attempt = task.attempt + 1;
    return leadsTo === 'fix' && canBeFixed({ state, task })
      ? queueStage(state, task, attempt, 'fix')
      : queueAttempt(state, task, attempt);
  }
  const capped =
    diagnosis.cause === 'RetryCap'
      ? `The verdict was ${diagnosis.action}, but the Run has reached its maxRetries. `
      : '';
  const reason = leadsTo === 'Split' ? 'Split' : 'NeedsHuman';
  return finish(task, { exitCode: 1, ...task.worked, reason, message: `${capped}${diagnosis.reasoning}` });
}
