import { isFinished, type RunStatus, type StepStatus } from '../api/run.ts';
import type { Ending, RunEvent } from '../protocol/events.ts';

/** The ending that a status shows, if it does. */
export function endingIn({
  phase,
  reason = '',
  message = '',
  finishedAt = '',
}: RunStatus = {}): (Ending & { at: number }) | undefined {
  const isOver = phase === 'Succeeded' || phase === 'Failed' || phase === 'Cancelled';
  return isOver ? { phase, reason, message, at: Date.parse(finishedAt) || 0 } : undefined;
}

const isOver = ({ phase }: StepStatus) => isFinished(phase) || phase === 'Skipped';

/** The two events that end a started Run from outside. `shown` is its status, if that knows more than its record. */
export function abortEvents({ at, ...ending }: Ending & { at: number }, shown?: RunStatus): RunEvent[] {
  const lost = shown && { steps: (shown.steps ?? []).filter(isOver).map(({ name, phase }) => ({ name, phase })) };
  return [
    { type: 'RunAborted', ending, ...(lost && { lost }), at },
    { type: 'RunEnded', ...ending, at },
  ];
}

/** A status after such an ending. One that was finished stays as it is. */
export function abortedStatus(status: RunStatus, { phase, reason, message, at }: Ending & { at: number }): RunStatus {
  if (isFinished(status.phase)) return status;
  const { gates: _gates, gatesTruncated: _truncated, ...rest } = status;
  const steps = status.steps?.map((step): StepStatus => {
    const { name, visits, exitCode } = step;
    return isOver(step) ? step : { name, phase: visits > 0 ? 'Cancelled' : 'Skipped', reason, visits, exitCode };
  });
  return { ...rest, phase, reason, message, steps, finishedAt: new Date(at).toISOString() };
}
