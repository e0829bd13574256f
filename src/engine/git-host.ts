import { settingsOf } from '../api/workflow.ts';
import { GIT_HOST_ENV } from '../protocol/git.ts';
import type { RunState, Task } from './state.ts';
import { stepOf } from './tasks.ts';

/** A Secret that a checkout of the Run has cloned with is known to be for that checkout's host. */
export function inferredGitHost(state: RunState, task: Task): Record<string, string> {
  if (task.tool || (task.stage && task.stage !== 'fix')) return {};
  const password = settingsOf(state.start.pinned.workflow, stepOf(state, task)).env?.GIT_PASSWORD;
  if (typeof password !== 'object') return {};
  const cloned = [...state.checkouts.folders.values()]
    .filter((folder) => stepOf(state, folder).checkout?.secretRef?.name === password.secretKeyRef.name)
    .map(({ checkout }) => checkout.url);
  const url = cloned.find((it) => it === task.inputs.checkout?.url) ?? cloned.at(-1);
  return url === undefined ? {} : { [GIT_HOST_ENV.cloned]: url };
}
