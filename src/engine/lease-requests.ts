import { RUN_LEASES } from '../api/names.ts';
import type { TaskId } from '../protocol/ids.ts';
import type { LeaseRequest } from '../protocol/leases.ts';
import { REPORT_SECS } from '../protocol/runner.ts';
import { isQueued } from './concurrency/queued.ts';
import { longestGraceSecs } from './grace.ts';
import type { Live, RunState } from './state.ts';
import { taskKey } from './tasks.ts';

/** What a deleted Pod may take to stop beyond its command's grace period. */
const UNREACHABLE_SECS = REPORT_SECS + 5;

export function requestIdOf({ start: { run } }: RunState, task: TaskId): string {
  return task.step === RUN_LEASES ? run.uid : `${run.uid}/${taskKey({ ...task, call: undefined })}/${task.visit}`;
}

/** The lease requests that enclose a Run's steps, outermost first. */
export const enclosing = ({ start }: RunState): string[] => [
  ...(start.pinned.within ?? []),
  ...(start.leases ? [start.run.uid] : []),
];

/** What a Run wants or holds. A lease outlasts its task for as long as that task's command may be running. */
export function leaseRequests(state: RunState, now: number): LeaseRequest[] {
  const { start, ending, live } = state;
  const unreachableOf = (name: string, { orphanedAt = Infinity, child, task }: Live) =>
    !child && now >= orphanedAt + (longestGraceSecs(state, task) + UNREACHABLE_SECS) * 1000
      ? { unreachablePod: name }
      : undefined;
  const requests = new Map<string, LeaseRequest>();

  if (start.leases && !isQueued(state) && (!ending || live.size > 0)) {
    const [unreachable] = ending ? [...live].flatMap((entry) => unreachableOf(...entry) ?? []) : [];
    const id = start.run.uid;
    requests.set(id, { id, claims: start.leases.claims, within: start.pinned.within ?? [], ...unreachable });
  }
  const within = enclosing(state);
  const asking = [...state.tasks.values()].filter((task) => task.leasing && task.step !== RUN_LEASES);
  const holders = [
    ...asking.map((task) => ({ task, leases: task.inputs.leases, unreachable: undefined })),
    ...[...live].map(([name, it]) => ({ ...it, unreachable: unreachableOf(name, it) })),
  ];
  for (const { task, leases, unreachable } of holders) {
    const id = requestIdOf(state, task);
    if (leases)
      requests.set(id, { ...requests.get(id), id, step: taskKey(task), claims: leases.claims, within, ...unreachable });
  }
  return [...requests.values()];
}
