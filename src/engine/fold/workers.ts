import type { AttemptId, TaskId } from '../../protocol/ids.ts';
import type { RunState, Task } from '../state.ts';
import { attemptOf, callerOf, poolOf, taskKey } from '../tasks.ts';
import { type Handlers, update } from './handlers.ts';

function start(
  state: RunState,
  id: AttemptId & { at: number },
  name: string,
  where: Pick<Task, 'binding' | 'child'>,
): void {
  update(state, id, { phase: 'Running', since: id.at, waiting: undefined, ...where });
  state.live.set(name, {
    task: attemptOf(id),
    process: where.binding?.process,
    leases: callerOf(state, id)?.inputs.leases,
    child: where.child,
  });
}

/** The Pod or child Run of a task's latest attempt. */
export function liveNameOf(state: RunState, id: TaskId): string {
  const task = state.tasks.get(taskKey(id));
  return task?.binding?.worker ?? task?.child?.name ?? '';
}

/** Notes that a task goes on without the Pod or child Run that may still be running its command. */
export function orphan(state: RunState, id: TaskId & { at: number }): void {
  const live = state.live.get(liveNameOf(state, id));
  if (live) live.orphanedAt ??= id.at;
}

export const workerHandlers = {
  PodCreated(state, { worker, step, role, variant, early, at }) {
    const pool = poolOf({ step, role, variant });
    state.workers.set(worker, { step, pool, early, state: 'Unscheduled', since: at, used: false });
    state.workerCounts.set(pool, (state.workerCounts.get(pool) ?? 0) + 1);
  },

  PodChanged(state, event) {
    const pod = state.workers.get(event.worker);
    if (!pod) return;
    Object.assign(pod, { state: event.state, since: event.at });
    if (event.state !== 'Unscheduled') pod.scheduledAt ??= event.at;
    if (event.state === 'StartError') pod.firstErrorAt ??= event.at;
    const hasFailed = event.state === 'StartError' || event.state === 'Ended';
    if (pod.early && !pod.used && hasFailed) state.failedEarly.add(pod.pool);
    if (event.state === 'Ended') state.live.delete(event.worker);
  },

  PodDropped(state, { worker }) {
    const pod = state.workers.get(worker);
    if (pod) pod.used = true;
  },

  PodRemoved(state, { worker }) {
    state.workers.delete(worker);
    state.live.delete(worker);
  },

  AttemptStarted(state, event) {
    const { worker, process } = event;
    start(state, event, worker, { binding: { worker, process } });
    const pod = state.workers.get(worker);
    if (pod) pod.used = true;
  },

  ChildStarted: (state, event) => start(state, event, event.child.name, { child: event.child }),

  WorkerStopped(state, { worker }) {
    state.live.delete(worker);
  },
} satisfies Partial<Handlers>;
