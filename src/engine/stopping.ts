import type { Decision, StopReason } from '../protocol/events.ts';
import { isSpent } from '../protocol/usage.ts';
import { reach, successors } from '../workflow/graph.ts';
import { isQueued } from './concurrency/queued.ts';
import { isItemOfLostStep } from './fan-out.ts';
import { isRunning, pendingFinalizers, progressOf, runningSteps } from './queries.ts';
import type { RunState, Task } from './state.ts';
import { callerOf, isPrelude } from './tasks.ts';

export const STOP_MESSAGES: Record<StopReason, string> = {
  Cancelled: 'The Run was cancelled.',
  Deleted: 'The Run was deleted.',
  BudgetExceeded: 'A budget is spent.',
  TimedOut: 'The Run went past its timeoutSecs.',
  Superseded: 'A newer Run replaced this one.',
  Skipped: 'Another Run was in its concurrency group.',
  ConcurrencyDeadlock: 'It would wait for its concurrency group for ever.',
};

export function stopMessage({ start, spending, groupMessage }: RunState, reason: StopReason): string {
  if (groupMessage && ['Superseded', 'Skipped', 'ConcurrencyDeadlock'].includes(reason)) return groupMessage;
  if (reason !== 'BudgetExceeded' || !isSpent(start.defaultBudget ?? {}, spending.total)) return STOP_MESSAGES[reason];
  return 'The default budget of the installation is spent. To allow more, give the Workflow or the Run a "budget" of its own.';
}

export function runDeadline({ start: { timeoutSecs }, begunAt, stop }: RunState): number | undefined {
  return timeoutSecs === undefined || begunAt === undefined || stop ? undefined : begunAt + timeoutSecs * 1000;
}

function isOverBudget({ start, graph, spending: { total, bySteps } }: RunState): boolean {
  if (isSpent(start.budget ?? start.defaultBudget ?? {}, total)) return true;
  return bySteps.entries().some(([step, used]) => isSpent(graph.node(step).step.budget ?? {}, used));
}

/** Whether no step at all may start: a deleted Run can own no Pod, and missing mounts or leases stop even a clean-up. */
export function isAbandoned(state: RunState): boolean {
  const stoppedEarly = state.stop !== undefined && !state.entered && state.graph.entries.length > 0;
  return state.stop === 'Deleted' || state.refusal !== undefined || stoppedEarly || isQueued(state);
}

/** A call does not outlive the agent that made it. Nor does an MCP server, which starts while its agent is queued. */
function isOfUse(state: RunState, call: Task): boolean {
  const phase = callerOf(state, call)?.phase;
  return phase === 'Running' || (phase === 'Queued' && call.tool?.isServer === true);
}

export function isToBeStopped(state: RunState, task: Task): boolean {
  if (task.call !== undefined && !isOfUse(state, task)) return true;
  if (isItemOfLostStep(state, task)) return true;
  if (isPrelude(task)) return state.stop !== undefined || state.refusal !== undefined;
  return state.stop === 'Deleted' || (state.stop !== undefined && !state.graph.node(task.step).step.alwaysRun);
}

/** Begins a stop, and makes due the `alwaysRun` steps that lay ahead. */
export function beginStop(state: RunState, now: number): Decision[] {
  if (state.stopRequest === 'Deleted')
    return state.stop === 'Deleted' ? [] : [{ type: 'RunStopping', reason: 'Deleted' }];
  const reason =
    now >= (runDeadline(state) ?? Infinity) ? 'TimedOut' : isOverBudget(state) ? 'BudgetExceeded' : state.stopRequest;
  if (!reason || state.stop) return [];

  const justEnded = state.routings.flatMap((routing) => successors(routing.node));
  const front = [
    ...runningSteps(state),
    ...state.due.keys(),
    ...justEnded,
    ...pendingFinalizers(state).flatMap(successors),
  ];
  const ahead = reach(state.entered ? front : [], successors);
  const cleanUps = state.graph.nodes.filter(
    (node) => ahead.has(node) && node.step.alwaysRun && !isRunning(state, node) && !progressOf(state, node).rescued,
  );
  return [
    { type: 'RunStopping', reason },
    ...cleanUps.map((node): Decision => ({ type: 'StepDue', step: node.name, cause: 'AlwaysRun' })),
  ];
}
