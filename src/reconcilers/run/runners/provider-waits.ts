import type { RunState, Task } from '../../../engine/state.ts';
import { attemptOf, taskKey } from '../../../engine/tasks.ts';
import type { Fact } from '../../../protocol/events.ts';
import { isProviderWait, waitReasonOf } from '../../../protocol/provider-waits.ts';
import type { ModelCall } from '../../../protocol/usage.ts';

type Accounts = ModelCall['accounts'];

/** The task of this very Run whose running attempt made a call. A parent learns of its child's wait from its status. */
function makerOf(state: RunState, accounts: Accounts): Task | undefined {
  const own = accounts.at(-1);
  const task = own?.uid === state.start.run.uid ? state.tasks.get(taskKey(own)) : undefined;
  const isSame = task?.visit === own?.visit && task?.attempt === own?.attempt && task?.stage === own?.stage;
  return isSame && task?.phase === 'Running' ? task : undefined;
}

/** Whether an answer that has begun could end a wait. */
export const mayWaitForProvider = (state: RunState, calls: ModelCall[]): boolean =>
  calls.some(({ wait }) => wait) || state.tasks.values().some(({ waiting }) => isProviderWait(waiting?.reason));

/** The waits for providers that begin and end with these settled calls, and with the open ones that are `answering`. */
export function providerWaits(state: RunState, calls: ModelCall[], answering: Accounts[]): Fact[] {
  const reasons = new Map<Task, string>();
  const news = [...calls, ...answering.map((accounts) => ({ accounts, status: 200, wait: undefined }))];
  return news.flatMap(({ accounts, status, wait }): Fact[] => {
    const task = makerOf(state, accounts);
    const reason = wait ? waitReasonOf(status) : '';
    if (!task || reason === (reasons.get(task) ?? task.waiting?.reason ?? '')) return [];
    reasons.set(task, reason);
    const message = wait ? `${wait.message} The call is repeated while the step has time.` : '';
    return [{ type: 'AttemptWaiting', ...attemptOf(task), reason, message }];
  });
}
