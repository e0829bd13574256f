import { RUN_LEASES } from '../api/names.ts';
import type { JobId } from '../protocol/events.ts';
import type { LeaseRequest } from '../protocol/leases.ts';
import { REPORT_SECS } from '../protocol/runner.ts';
import { longestGraceSecs } from './grace.ts';
import { jobKey } from './jobs.ts';
import type { Live, RunState } from './state.ts';

/** What a deleted Pod may take to stop beyond its command's grace period. */
const UNREACHABLE_SECS = REPORT_SECS + 5;

export function requestIdOf({ start: { run } }: RunState, job: JobId): string {
  return job.step === RUN_LEASES ? run.uid : `${run.uid}/${jobKey({ ...job, call: undefined })}/${job.visit}`;
}

/** The lease requests that enclose a Run's steps, outermost first. */
export const enclosing = ({ start }: RunState): string[] => [
  ...(start.pinned.within ?? []),
  ...(start.leases ? [start.run.uid] : []),
];

/** What a Run wants or holds. A lease outlasts its job for as long as that job's command may be running. */
export function leaseRequests(state: RunState, now: number): LeaseRequest[] {
  const { start, ending, live } = state;
  const unreachableOf = (name: string, { orphanedAt = Infinity, child, job }: Live) =>
    !child && now >= orphanedAt + (longestGraceSecs(state, job) + UNREACHABLE_SECS) * 1000
      ? { unreachablePod: name }
      : undefined;
  const requests = new Map<string, LeaseRequest>();

  if (start.leases && (!ending || live.size > 0)) {
    const [unreachable] = ending ? [...live].flatMap((entry) => unreachableOf(...entry) ?? []) : [];
    const id = start.run.uid;
    requests.set(id, { id, claims: start.leases.claims, within: start.pinned.within ?? [], ...unreachable });
  }
  const within = enclosing(state);
  const asking = [...state.jobs.values()].filter((job) => job.leasing && job.step !== RUN_LEASES);
  const holders = [
    ...asking.map((job) => ({ job, leases: job.inputs.leases, unreachable: undefined })),
    ...[...live].map(([name, it]) => ({ ...it, unreachable: unreachableOf(name, it) })),
  ];
  for (const { job, leases, unreachable } of holders) {
    const id = requestIdOf(state, job);
    if (leases)
      requests.set(id, { ...requests.get(id), id, step: jobKey(job), claims: leases.claims, within, ...unreachable });
  }
  return [...requests.values()];
}
