import { ApiError } from '../../../controller/client.ts';
import type { Task } from '../../../engine/state.ts';
import { attemptOf } from '../../../engine/tasks.ts';
import { mendOfRoot, RootRefused } from '../../../pods/root.ts';
import type { Fact } from '../../../protocol/events.ts';
import { imposed } from '../../../protocol/result.ts';
import { waitOf } from '../scheduling/queued.ts';

/** Refusals that end by themselves, as with a namespace that is a second old or an API server that has just started. */
const PASSING =
  /serviceaccount "default" not found|status unknown for quota|cannot \w+ resource|being terminated|not yet ready/;

/** What it means for an attempt that its Pod, volume or child Run was refused. Throws if trying again may do. */
export function factsOfRefusal(task: Task, error: unknown): Fact[] {
  const failed = (message: string): Fact[] => [
    { type: 'AttemptEnded', ...attemptOf(task), result: imposed('StartFailed', message) },
  ];
  if (error instanceof RootRefused) return failed(error.message);
  if (!(error instanceof ApiError) || ![400, 403, 413, 422].includes(error.code)) throw error;
  const cause = error.message.replace(/^[\w.]+ "[^"]*" is forbidden: /, '');
  if (cause.includes('exceeded quota')) return waitOf(task, 'QuotaExceeded', cause);
  if (PASSING.test(cause)) throw error;
  return failed(`The cluster refused it: ${cause}${mendOfRoot(cause)}`);
}
