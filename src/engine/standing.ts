import type { RunStatus, StepStatus } from '../api/run.ts';
import type { Node } from './graph.ts';
import { holderOf, progressOf, vetoOf } from './queries.ts';
import { vetoText } from './routing/starts.ts';
import type { Job, RunState } from './state.ts';

type Standing = Pick<StepStatus, 'phase' | 'reason' | 'message' | 'run'>;

/** The statuses of the child Runs under way, by name. */
export type Children = ReadonlyMap<string, RunStatus | undefined>;

function standingOfJob(job: Job, children: Children): Standing {
  if (job.phase === 'Asking') return { phase: 'Waiting', reason: 'Gate', message: 'Waiting for an answer.' };
  if (job.waiting) return { phase: 'Waiting', ...job.waiting };
  if (job.stage === 'checkout') return { phase: 'Pending', reason: 'CheckingOut' };
  if (job.stage || job.phase === 'Briefing') return { phase: 'Running', reason: 'Recovering' };
  if (job.phase !== 'Running') {
    if (job.attempt > 1) return { phase: 'Pending', reason: 'Retrying', message: `Attempt ${job.attempt} is next.` };
    return { phase: 'Pending', reason: 'Starting' };
  }
  const run = job.child?.name;
  const child = children.get(run ?? '');
  if (child?.phase === 'Waiting') return { phase: 'Waiting', reason: child.reason, message: child.message, run };
  return { phase: 'Running', run, ...(job.stopping && { reason: 'Stopping' }) };
}

/** A `forEach` stands as its busiest item does. */
export function standingOfVisit(state: RunState, job: Job, children: Children): Standing {
  if (!job.fan) return standingOfJob(job, children);
  const items = [...state.jobs.values()].filter((it) => it.step === job.step && it.item !== undefined && !it.tool);
  const standings = items.map((item) => standingOfJob(item, children));
  const [first] = standings;
  if (first && standings.every(({ phase }) => phase === 'Waiting')) return { ...first, run: undefined };
  const hasBegun = job.fan.results.size > 0 || standings.some(({ phase }) => phase === 'Running');
  const message = `${job.fan.results.size} of ${job.inputs.items?.length} items are done.`;
  return { phase: hasBegun ? 'Running' : 'Pending', reason: 'Items', message };
}

export function standingOf(state: RunState, node: Node, children: Children): Standing {
  const job = state.jobs.get(node.name);
  if (job) return standingOfVisit(state, job, children);
  const holder = holderOf(state, node);
  const { outcome, latest } = progressOf(state, node);
  if (holder && (state.due.has(node) || !outcome)) {
    return { phase: 'Pending', reason: 'Held', message: `Held while the failure of ${holder.node.name} is open.` };
  }
  const veto = vetoOf(state, node);
  if (veto) return { phase: 'Pending', reason: 'Held', message: `Held because ${vetoText(veto)}.` };
  if (state.due.has(node)) return { phase: 'Pending', reason: 'Joining', message: 'Waiting for other branches.' };
  const reused = latest?.result.reused;
  if (!reused || outcome?.phase !== 'Succeeded') return outcome ?? { phase: 'Pending' };
  const reason = reused.kind === 'cache' ? 'Cached' : 'Reused';
  return { phase: 'Succeeded', reason, message: `The result of the Run ${reused.run.name}.` };
}
