import { DEFAULT_GRACE_SECS } from '../api/fields.ts';
import { settingsOf } from '../api/workflow.ts';
import type { JobId } from '../protocol/events.ts';
import { stepOf } from './jobs.ts';
import type { RunState } from './state.ts';

/** The longest that a job's processes get between SIGTERM and SIGKILL. The ID of a call does not say which tool it runs. */
export function longestGraceSecs(state: RunState, job: JobId): number {
  const { workflow } = state.start.pinned;
  const candidates = job.call === undefined ? [stepOf(state, job)] : (workflow.tools ?? []);
  return Math.max(0, ...candidates.map((own) => settingsOf(workflow, own).graceSecs ?? DEFAULT_GRACE_SECS));
}
