import { posix } from 'node:path';
import { hasTemplatedPath } from '../../../engine/checkouts.ts';
import { BRIEF_CHARS } from '../../../engine/recovery/brief.ts';
import { CHECKOUT_GONE, checkoutOf } from '../../../engine/recovery/flow.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { stepOf } from '../../../engine/tasks.ts';
import { CHECKOUT_SCRIPT, inspectScript } from '../../../pods/checkout.ts';
import { WORKSPACE } from '../../../pods/containers.ts';
import { digest } from '../../../pods/names.ts';
import { GIT_HOST_ENV } from '../../../protocol/git.ts';
import type { Command } from '../../../protocol/runner.ts';

/** One file name for each checkout's path. */
function keyOf(path: string): string {
  const key = encodeURIComponent(posix.relative(WORKSPACE, path).toWellFormed()) || '%2E';
  return key.length > 200 ? `${key.slice(0, 180)}-${digest(path)}` : key;
}

function modeOf({ tree = {} }: Task): string {
  if (tree.isCopied) return 'restore';
  return tree.isKept ? 'copy' : 'clone';
}

/** A Run cannot see its relatives' checkouts, so those that share a workspace claim their folders there. */
function claimOf(state: RunState, task: Task): Record<string, string> {
  const { run, pinned, ancestors = [] } = state.start;
  if (ancestors.length === 0 && !pinned.subgraphs) return {};
  const places = [...ancestors, { ...task, uid: run.uid }].map(
    ({ uid, step, visit, item }) => `${uid} ${step} ${visit} ${item ?? '-'}`,
  );
  return {
    CHECKOUT_CLAIM: places.join('\n'),
    CHECKOUT_CLAIMANT: `${run.name.slice(0, 200)}.${digest(...places)}`,
    CHECKOUT_TEMPLATED: hasTemplatedPath(state, task) ? 'yes' : '',
  };
}

/** The script that makes a task's checkout, or that shows recovery what has changed in it. */
export function gitWork(state: RunState, task: Task): Pick<Command, 'script' | 'env'> {
  const { url = '', ref = '', branch = '', path = '' } = checkoutOf(state, task) ?? {};
  if (task.stage !== 'checkout') {
    return { script: inspectScript(CHECKOUT_GONE, BRIEF_CHARS.diff), env: { CHECKOUT_PATH: path } };
  }
  const { depth = '', submodules } = stepOf(state, task).checkout ?? {};
  const env = {
    CHECKOUT_URL: url,
    CHECKOUT_REF: ref,
    CHECKOUT_BRANCH: branch,
    CHECKOUT_DEPTH: String(depth),
    CHECKOUT_SUBMODULES: submodules ? 'yes' : '',
    CHECKOUT_PATH: path,
    CHECKOUT_KEY: keyOf(path),
    CHECKOUT_MODE: modeOf(task),
    CHECKOUT_COMMIT: task.tree?.commit ?? '',
    [GIT_HOST_ENV.cloned]: url,
    ...claimOf(state, task),
  };
  return { script: CHECKOUT_SCRIPT, env };
}
