import type { RunIdentity } from '../../api/pinned.ts';
import { leaseRequests, requestIdOf } from '../../engine/holds.ts';
import { jobOf } from '../../engine/jobs.ts';
import type { Job, RunState } from '../../engine/state.ts';
import type { Fact } from '../../protocol/events.ts';
import type { LeaseDesk, LeaseStanding } from '../../protocol/leases.ts';
import { Fatal } from './faults.ts';

function newsFor(job: Job, standing: LeaseStanding | undefined): Fact[] {
  if (!standing) return [];
  if (standing.kind === 'granted') return [{ type: 'LeasesGranted', ...jobOf(job) }];
  const { kind, message } = standing;
  if (kind === 'deadlock') return [{ type: 'LeasesDeadlocked', ...jobOf(job), message }];
  // Without a message, the request has not been considered yet.
  return message === '' || message === job.waiting?.message ? [] : [{ type: 'LeasesAwaited', ...jobOf(job), message }];
}

/** The ids of the requests that the record shows as granted. */
function heldBy(state: RunState): Set<string> {
  const { start, entered, jobs, live } = state;
  const holders = [
    ...jobs.values().filter(({ leasing, phase }) => leasing && phase !== 'Leasing' && phase !== 'Done'),
    ...live.values().flatMap(({ job, leases }) => (leases ? [job] : [])),
  ];
  return new Set([
    ...(start.leases && entered ? [start.run.uid] : []),
    ...holders.map((job) => requestIdOf(state, job)),
  ]);
}

/** Asks for and releases leases as the recorded state says, and returns what that means for the jobs that wait. */
export async function declareLeases(desk: LeaseDesk, run: RunIdentity, state: RunState, now: number): Promise<Fact[]> {
  const requests = leaseRequests(state, now);
  const granted = heldBy(state);
  const held = requests.map(({ id }) => id).filter((id) => granted.has(id));
  const standings = await desk.declare(run, requests, held);
  for (const standing of held.map((id) => standings.get(id))) {
    if (standing?.kind === 'deadlock' && !state.ending) throw new Fatal('LeaseLost', standing.message);
  }
  const waiting = [...state.jobs.values()].filter((job) => job.phase === 'Leasing');
  return waiting.flatMap((job) => newsFor(job, standings.get(requestIdOf(state, job))));
}
