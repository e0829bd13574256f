import { secretOf } from '../api/environment.ts';
import { settingsOf } from '../api/workflow.ts';
import { GIT_HOST_ENV } from '../protocol/git.ts';
import type { RunState, Task } from './state.ts';
import { stepOf } from './tasks.ts';

/** A Secret that a checkout of the Run has cloned with is known to be for that checkout's host. */
export function inferredGitHost(state: RunState, task: Task): Record<string, string> {
  if (task.tool || (task.stage && task.stage !== 'fix')) return {};
  const password = secretOf(settingsOf(state.start.pinned.workflow, stepOf(state, task)).env?.GIT_PASSWORD);
  if (!password) return {};
  const cloned = [...state.checkouts.folders.values()]
    .filter((folder) => stepOf(state, folder).checkout?.secretRef?.name === password.name)
    .map(({ checkout }) => checkout.url);
  const url = cloned.find((it) => it === task.inputs.checkout?.url) ?? cloned.at(-1);
  return url === undefined ? {} : { [GIT_HOST_ENV.cloned]: url };
}
