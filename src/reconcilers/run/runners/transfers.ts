import { LIMITS } from '../../../api/limits.ts';
import { scopesOf } from '../../../engine/cache-scopes.ts';
import { diffOrdersOf } from '../../../engine/diffs.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { stepOf } from '../../../engine/tasks.ts';
import { GIT_COMMAND } from '../../../pods/runner-command.ts';
import { TRANSFER_SECS, type Transfers } from '../../../protocol/artifacts.ts';
import { blobsOf, type ConversationOrder } from '../../../protocol/conversations.ts';

/** Every attempt begins with the conversation as the visit found it, as it does with the checkout. A fix has no agent. */
function conversationOf({ stage, inputs: { keepsConversation, continues } }: Task): ConversationOrder | undefined {
  const [restore] = blobsOf(continues?.kept && [continues.kept]);
  return keepsConversation && !stage ? { restore, maxBytes: LIMITS.conversationBytes } : undefined;
}

/** Undefined if there is nothing to carry, which spares the runner a bundle. */
export function transfersOf(state: RunState, task: Task): Transfers | undefined {
  const { artifacts, deliveries } = task.inputs;
  const cachedPaths = task.inputs.cachedPaths?.map((entry) => {
    const { path, key, keyFiles = [] } = entry;
    return { path, key, keyFiles, scopes: scopesOf(state, task, entry) };
  });
  const conversation = conversationOf(task);
  const orders = diffOrdersOf(state, task);
  const diffs = orders && { git: GIT_COMMAND, ...orders };
  if (!conversation && !diffs && !artifacts?.length && !deliveries?.length && !cachedPaths?.length) return undefined;
  const passes = stepOf(state, task).successExitCodes ?? [];
  return { artifacts, deliveries, cachedPaths, conversation, diffs, passes, timeoutSecs: TRANSFER_SECS };
}
