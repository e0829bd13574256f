// A step's `retry`: whether a failed attempt gets another, and when.
import { LIMITS } from '../api/limits.ts';
import type { Step } from '../api/step.ts';
import { NOT_CLOSED } from '../protocol/network.ts';
import type { Result } from '../protocol/result.ts';
import type { Task } from './state.ts';
import { judge } from './tasks.ts';

/** The codes that a step tolerates are its script's, not git's. */
function judgeCheckout(result: Result): Result {
  if (result.reason || result.exitCode === 0) return result;
  return { ...result, reason: 'CheckoutFailed', message: 'git could not make the checkout.' };
}

/** The result of an attempt's checkout or own work, with a reason if it failed. */
export const judgeStage = (step: Step, task: Task, outcome: Result): Result =>
  task.stage ? judgeCheckout(outcome) : judge(step, outcome);

/** An attempt count of 0 means that nothing ran. And neither another Pod nor a model can mend the cluster. */
export const isMendable = (task: Task, result: Result): boolean => task.attempt > 0 && result.reason !== NOT_CLOSED;

const retriesOf = ({ attempt, recovery }: Task): number => attempt - 1 - (recovery?.attempts ?? 0);

export const hasRetriesLeft = ({ retry }: Step, task: Task): boolean => retriesOf(task) < (retry?.limit ?? 0);

export function backoffOf({ retry }: Step, task: Task): number {
  const { backoffSecs = 0, maxBackoffSecs = LIMITS.durationSecs } = task.inputs;
  return Math.min(Math.round(backoffSecs * (retry?.factor ?? 1) ** retriesOf(task)), maxBackoffSecs);
}
