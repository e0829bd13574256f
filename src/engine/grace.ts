import { DEFAULT_GRACE_SECS } from '../api/fields.ts';
import { settingsOf } from '../api/workflow.ts';
import type { TaskId } from '../protocol/events.ts';
import type { RunState } from './state.ts';
import { stepOf } from './tasks.ts';

/** The longest that a task's processes get between SIGTERM and SIGKILL. The ID of a call does not say which tool it runs. */
export function longestGraceSecs(state: RunState, task: TaskId): number {
  const { workflow } = state.start.pinned;
  const candidates = task.call === undefined ? [stepOf(state, task)] : (workflow.tools ?? []);
  return Math.max(0, ...candidates.map((own) => settingsOf(workflow, own).graceSecs ?? DEFAULT_GRACE_SECS));
}
