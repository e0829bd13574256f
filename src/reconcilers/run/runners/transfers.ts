import { scopesOf } from '../../../engine/cache-scopes.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { stepOf } from '../../../engine/tasks.ts';
import { TRANSFER_SECS, type Transfers } from '../../../protocol/artifacts.ts';

/** Undefined if there is nothing to carry, which spares the runner a bundle. */
export function transfersOf(state: RunState, task: Task): Transfers | undefined {
  const { artifacts, deliveries } = task.inputs;
  const cachedPaths = task.inputs.cachedPaths?.map((entry) => {
    const { path, key, keyFiles = [] } = entry;
    return { path, key, keyFiles, scopes: scopesOf(state, task, entry) };
  });
  if (!artifacts?.length && !deliveries?.length && !cachedPaths?.length) return undefined;
  const passes = stepOf(state, task).successExitCodes ?? [];
  return { artifacts, deliveries, cachedPaths, passes, timeoutSecs: TRANSFER_SECS };
}
