import type { Task } from '../../../engine/state.ts';
import { attemptOf } from '../../../engine/tasks.ts';
import type { Fact } from '../../../protocol/events.ts';
import { NOT_CLOSED } from '../../../protocol/network.ts';
import { imposed } from '../../../protocol/result.ts';
import type { Observation } from '../observation/index.ts';

/** Some network plugins are a moment late for every Pod; that is not worth calling a wait. */
const BRIEF_MS = 2000;
/** However short the grace for other errors is, a network plugin gets this long. */
const LEAST_GRACE_SECS = 15;

/** What becomes of an attempt whose Pod is not shown to be closed. Undefined if there is nothing to say of that. */
export function progressOfHeld(task: Task, worker: string, observation: Observation): Fact[] | undefined {
  const held = observation.connections.get(worker)?.held;
  if (!held) return undefined;
  const { message, isFinal } = held;
  const waitedMs = observation.now - Math.max(held.since, task.since);
  if (isFinal || waitedMs >= Math.max(observation.settings.startErrorGraceSecs, LEAST_GRACE_SECS) * 1000) {
    return [{ type: 'AttemptEnded', ...attemptOf(task), result: { ...imposed(NOT_CLOSED, message), worker } }];
  }
  if (waitedMs < BRIEF_MS) return undefined;
  return task.waiting?.reason === NOT_CLOSED
    ? []
    : [{ type: 'AttemptWaiting', ...attemptOf(task), reason: NOT_CLOSED, message }];
}
