import { kindOf } from '../workflow/kinds/index.ts';
import type { ReadyVisit } from '../workflow/kinds/kind.ts';
import type { RunState, Task } from './state.ts';
import { stepOf } from './tasks.ts';

/** A task as its kind sees it, from when it has its inputs and leases until it has an attempt or a result. */
export function readyVisitOf({ step, visit, inputs, since, phase, fan }: Task): ReadyVisit | undefined {
  const isReady = phase === 'Leased' || phase === 'Asking' || (phase === 'Rendered' && !inputs.leases);
  return isReady && !fan ? { step, visit, inputs, since, isAsking: phase === 'Asking' } : undefined;
}

/** What a task waits for, if the operator itself holds it, as it does a gate. */
export function heldWaiting(state: RunState, task: Task): { reason: string; message: string } | undefined {
  const ready = readyVisitOf(task);
  const waiting = ready && kindOf(stepOf(state, task)).summary.waiting;
  return ready && waiting && { reason: waiting.reason, message: waiting.message(ready) };
}
