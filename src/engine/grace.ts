import { DEFAULT_GRACE_SECS } from '../api/fields.ts';
import { type StepSettings, settingsOf } from '../api/workflow.ts';
import type { TaskId } from '../protocol/ids.ts';
import type { RunState, Task } from './state.ts';
import { settingsFor, stepOf } from './tasks.ts';

const graceIn = ({ graceSecs }: StepSettings): number => graceSecs ?? DEFAULT_GRACE_SECS;

/** How many seconds a task's processes get between SIGTERM and SIGKILL. */
export const graceOf = (state: RunState, task: Task): number => graceIn(settingsFor(state, task));

/** The most that `graceOf` can be, when only the task's ID is left. The ID of a call does not say which tool it runs. */
export function longestGraceSecs(state: RunState, task: TaskId): number {
  const { workflow } = state.start.pinned;
  const candidates = task.call === undefined ? [stepOf(state, task)] : (workflow.tools ?? []);
  return Math.max(0, ...candidates.map((own) => graceIn(settingsOf(workflow, own))));
}
