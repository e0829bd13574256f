// A step's own conditions: its `if`, and its `retry.when`.

import type { StepCondition } from '../protocol/events.ts';
import type { Result } from '../protocol/result.ts';
import { hasRetriesLeft, isMendable, judgeStage } from './retry-policy.ts';
import type { RunState, Task } from './state.ts';
import { stepOf } from './tasks.ts';

export interface AwaitedCondition {
  field: StepCondition['field'];
  script: string;
  /** The failure that a retry would follow. */
  result?: Result;
}

/** The condition that has to be evaluated before a task can go on. */
export function awaitedCondition(state: RunState, task: Task): AwaitedCondition | undefined {
  const step = stepOf(state, task);
  if (task.condition?.attempt === task.attempt) return undefined;
  if (task.phase === 'Rendering') {
    return step.if === undefined || task.item !== undefined ? undefined : { field: 'if', script: step.if };
  }
  const script = step.retry?.when;
  const isOwnWork = !task.stage || task.stage === 'checkout';
  if (script === undefined || task.phase !== 'Done' || !task.result || !isOwnWork) return undefined;
  const result = judgeStage(step, task, task.result);
  const mayRetry = result.reason && isMendable(task, result) && hasRetriesLeft(step, task);
  return mayRetry ? { field: 'retry.when', script, result } : undefined;
}

export const conditionError = (field: string, error: string) => ({
  reason: 'ConditionError',
  message: `The condition in "${field}" failed: ${error}`,
});

/** What a visit ends with, unless its `if` lets it run. */
export function resultOfIf(condition: StepCondition): Result | undefined {
  if ('error' in condition) return { exitCode: 1, ...conditionError('if', condition.error) };
  if (condition.result) return undefined;
  const values = condition.values.map(({ expression, value }) => `${expression} = ${value}`).join(', ');
  return { exitCode: 0, reason: '', passedOver: true, message: `Its "if" was false${values && `, with ${values}`}.` };
}
