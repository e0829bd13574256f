import { MOUNT_CHECK, RUN_LEASES } from '../../api/names.ts';
import type { Inputs } from '../../protocol/inputs.ts';
import type { RunState } from '../state.ts';

/** Whether its group has yet to let it begin. Until then it has no task, and so no Pod and no lease. */
export const isQueued = ({ begunAt }: RunState): boolean => begunAt === undefined;

/** Lets a Run begin: at once, or when its group allows. What comes before the first step becomes due. */
export function beginWork(state: RunState, at: number): void {
  const { pinned, leases } = state.start;
  const prelude = (step: string, inputs: Inputs) =>
    state.tasks.set(step, { step, visit: 1, attempt: 0, from: [], inputs, since: at, phase: 'Rendered' });
  if (Object.values(pinned.directories).some((directory) => directory.subPath)) prelude(MOUNT_CHECK, {});
  if (leases) prelude(RUN_LEASES, { leases });
  state.begunAt = at;
}
