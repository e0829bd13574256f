import type { Catalogue } from '../../api/catalogue.ts';
import { attemptOf } from '../../engine/jobs.ts';
import type { Job, RunState } from '../../engine/state.ts';
import { commandOf } from './commands.ts';
import type { Standing, Standings } from './desk.ts';
import { grantOf, pairOf } from './models.ts';

/** The jobs whose command has been released, by Pod. */
export function boundJobs(state: RunState): Map<string, Job> {
  const running = state.jobs.values().filter((job) => job.phase === 'Running' && job.binding);
  return new Map(running.map((job) => [job.binding?.worker ?? '', job]));
}

function standingOfJob(state: RunState, job: Job, process: string, catalogue: Catalogue): Standing {
  const pair = pairOf(state, job, catalogue);
  // The installer may have withdrawn the pair since the attempt began.
  const isWithdrawn = pair !== undefined && 'error' in pair;
  const bound = { kind: 'bound', process, attempt: attemptOf(job), calls: new Map(job.calls?.results) } as const;
  return isWithdrawn || job.stopping
    ? bound
    : { ...bound, command: commandOf(state, job, pair), grant: grantOf(state, job) };
}

/** `resting` are Pods whose runners have reported, and are to stay for now. */
export function standingsOf(state: RunState, catalogue: Catalogue, resting: string[]): Standings {
  const bound = boundJobs(state);
  function standingOf(name: string, used: boolean): Standing {
    const job = bound.get(name);
    const live = state.live.get(name);
    // Its attempt has ended without it, but it still gets to stop gently and to hand in its logs.
    if (live?.orphanedAt !== undefined && live.process)
      return { kind: 'bound', process: live.process, attempt: live.job };
    if (!job && resting.includes(name)) return { kind: 'resting' };
    if (!job?.binding || job.killed) return { kind: used || state.ending ? 'spent' : 'idle' };
    return standingOfJob(state, job, job.binding.process, catalogue);
  }
  const workers = new Map(state.workers.entries().map(([name, { used }]) => [name, standingOf(name, used)]));
  return { workers, isOver: state.ending !== undefined };
}
