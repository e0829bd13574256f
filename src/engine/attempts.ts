import { RUN_LEASES } from '../api/names.ts';
import type { Step } from '../api/step.ts';
import type { Decision } from '../protocol/events.ts';
import { imposed, type Result } from '../protocol/result.ts';
import { kindOf } from '../workflow/kinds/index.ts';
import type { ReadyVisit } from '../workflow/kinds/kind.ts';
import { missingInput } from './artifacts.ts';
import { unusableConversation } from './conversations.ts';
import { FAILED_FAST, isItemOfLostStep, itemsToStart, resultOfItems } from './fan-out.ts';
import { isReady, lostCall, serversToStart } from './mcp-servers.ts';
import { readyVisitOf } from './ready.ts';
import { afterRecoveryStage, beginRecovery, carryOut } from './recovery/flow.ts';
import { backoffOf, hasRetriesLeft, isMendable, judgeStage } from './retry-policy.ts';
import { finish, queueAttempt, queueStage } from './stages.ts';
import type { RunState, Task } from './state.ts';
import { awaitedCondition, conditionError } from './step-conditions.ts';
import { isToBeStopped, STOP_MESSAGES } from './stopping.ts';
import { attemptOf, callerOf, judge, stepOf, taskOf } from './tasks.ts';

/** When something is due for a task by the clock alone. */
export function deadlineOf(state: RunState, task: Task): number | undefined {
  const { phase, since, inputs } = task;
  if (phase === 'Queued') return since;
  const leaseSecs = phase === 'Leasing' ? inputs.leases?.timeoutSecs : undefined;
  if (leaseSecs !== undefined) return since + leaseSecs * 1000;
  const ready = readyVisitOf(task);
  return ready && kindOf(stepOf(state, task)).decisions.deadline(ready);
}

function afterFailure(state: RunState, step: Step, task: Task, result: Result): Decision {
  if (!isMendable(task, result)) return finish(task, result);
  const condition = task.condition?.attempt === task.attempt ? task.condition : undefined;
  if (condition && 'error' in condition)
    return finish(task, { ...result, ...conditionError(condition.field, condition.error) });
  if (hasRetriesLeft(step, task) && condition?.result !== false) {
    return queueAttempt(state, task, task.attempt + 1, backoffOf(step, task));
  }
  return step.recover && state.start.recovery ? beginRecovery(state, task) : finish(task, result);
}

function afterStage(state: RunState, step: Step, task: Task, outcome: Result): Decision {
  if (task.stage && task.stage !== 'checkout') return afterRecoveryStage(state, task, outcome);
  const result = judgeStage(step, task, outcome);
  if (result.reason) return afterFailure(state, step, task, result);
  return task.stage ? queueStage(state, task, task.attempt) : finish(task, result);
}

const hasCalls = (state: RunState, task: Task): boolean =>
  task.calls !== undefined && state.tasks.values().some((it) => it.call !== undefined && callerOf(state, it) === task);

function stopTask(state: RunState, task: Task): Decision[] {
  if (task.fan && task.fan.started > task.fan.results.size) return [];
  if (task.phase === 'Running' && state.stop !== 'Deleted') {
    return task.stopping ? [] : [{ type: 'AttemptStopping', ...attemptOf(task) }];
  }
  if (hasCalls(state, task)) return [];
  const own = task.phase === 'Done' && !task.stage ? task.result : undefined;
  const result = own
    ? judge(stepOf(state, task), own)
    : {
        ...imposed('Cancelled', STOP_MESSAGES[state.stop ?? 'Cancelled']),
        ...(task.binding && { worker: task.binding.worker }),
      };
  // Being stopped is the ordinary end of an MCP server.
  if (result.reason === 'Cancelled' && isReady(state, task))
    return [finish(task, { exitCode: 0, reason: '', worker: result.worker })];
  const isFailingFast = result.reason === 'Cancelled' && !state.stop && isItemOfLostStep(state, task);
  return [finish(task, isFailingFast ? { ...result, message: FAILED_FAST } : result)];
}

function advanceReady(state: RunState, task: Task, ready: ReadyVisit, now: number): Decision[] {
  if (task.step === RUN_LEASES) return [finish(task, { exitCode: 0, reason: '' })];
  const next = kindOf(stepOf(state, task)).decisions.next(ready, now);
  if (next === 'attempt') return [queueAttempt(state, task, 1)];
  return next ? ['event' in next ? next.event : finish(task, next.result)] : [];
}

function advanceLeasing(state: RunState, task: Task, now: number): Decision[] {
  // A timeout of 0 still gets one try: the wait has to be known before it can run out.
  if (!task.waiting || now < (deadlineOf(state, task) ?? Infinity)) return [];
  const message = `Not granted within ${task.inputs.leases?.timeoutSecs} s. ${task.waiting.message}`;
  return [finish(task, imposed('LeaseTimeout', message.trim()))];
}

function advanceTask(state: RunState, task: Task, now: number): Decision[] {
  const step = stepOf(state, task);
  if (isToBeStopped(state, task)) return stopTask(state, task);
  if (awaitedCondition(state, task)) return [];
  if (task.phase === 'Done' && task.result)
    return hasCalls(state, task) ? [] : [afterStage(state, step, task, task.result)];
  if (task.fan) {
    const result = resultOfItems(step, task.inputs.items ?? [], task.fan);
    return result ? [finish(task, result)] : itemsToStart(step, task, task.fan);
  }
  const lack = task.phase === 'Rendered' && (missingInput(task) ?? unusableConversation(task));
  if (lack) return [finish(task, lack)];
  if (task.phase === 'Rendered' && task.inputs.leases) return [{ type: 'LeasesRequested', ...taskOf(task) }];
  if (task.phase === 'Leasing') return advanceLeasing(state, task, now);
  if (task.phase === 'Queued') return serversToStart(state, task, now);
  const lost = task.phase === 'Calling' && lostCall(state, task);
  if (lost) return [finish(task, lost)];
  if (task.phase === 'Briefed') return [queueStage(state, task, task.attempt, 'diagnose')];
  if (task.phase === 'Diagnosed') return [carryOut(state, task)];
  const ready = readyVisitOf(task);
  return ready ? advanceReady(state, task, ready, now) : [];
}

/** Moves each task on by itself: asks for leases, opens gates, starts items, queues and retries attempts, and ends. */
export function advanceTasks(state: RunState, now: number): Decision[] {
  const decisions = [...state.tasks.values()].flatMap((task) => advanceTask(state, task, now));
  // Recovery's caps count across the Run, so each such decision has to see the one before it.
  const counted = decisions.find(({ type }) => type === 'DiagnosisRequested' || type === 'Diagnosed');
  return counted ? [counted] : decisions;
}
