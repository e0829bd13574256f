import type { Definition, Pinned, RunIdentity } from '../../api/pinned.ts';
import { enclosing, requestIdOf } from '../../engine/holds.ts';
import { attemptOf, jobOf, stepOf } from '../../engine/jobs.ts';
import { followsFreshWork } from '../../engine/retry.ts';
import type { Job, RunState } from '../../engine/state.ts';
import { messageOf } from '../../evaluation/ports.ts';
import { prepareStart } from '../../evaluation/start.ts';
import { workspaceOf } from '../../pods/index.ts';
import type { Fact, RunStarted } from '../../protocol/events.ts';
import type { Context } from '../context.ts';
import { sharingOf } from './claims.ts';
import { readState } from './journal.ts';
import { accountsOf } from './models.ts';
import { asRetry } from './retry.ts';
import { earlierOf } from './reuse.ts';

export function subgraphOf(state: RunState, job: Job): Definition & { name: string } {
  const name = stepOf(state, job).subgraph?.workflow ?? '';
  const definition = state.start.pinned.subgraphs?.[name];
  if (!definition) throw new Error(`The Workflow ${name} is not pinned.`);
  return { name, ...definition };
}

/** A template gives a directory as its path, so that is turned back into the directory. */
export function argumentsOf(state: RunState, job: Job): Record<string, unknown> {
  const own = Object.values(state.start.pinned.directories);
  const declared = subgraphOf(state, job).workflow.arguments ?? [];
  const isDirectory = (name: string) => declared.some((it) => it.name === name && it.type === 'directory');
  const given = Object.entries(job.inputs.arguments ?? {});
  return Object.fromEntries(
    given.map(([name, value]) => [name, (isDirectory(name) && own.find(({ path }) => path === value)) || value]),
  );
}

function inheritance(state: RunState, job: Job, own: Pinned): Pinned {
  const { run, pinned } = state.start;
  const within = [...enclosing(state), ...(job.inputs.leases ? [requestIdOf(state, job)] : [])];
  const { workspace } = pinned.workflow;
  return {
    ...own,
    store: subgraphOf(state, job).store,
    ...(own.workflow.steps.some((step) => step.subgraph) && { subgraphs: pinned.subgraphs }),
    ...(within.length > 0 && { within }),
    ...(workspace && { workflow: { ...own.workflow, workspace }, workspaceClaim: workspaceOf(run, pinned) }),
  };
}

/** In a retry, a child takes over from the one in its place, if that failed or has a gate to ask again. */
async function linkToEarlier(context: Context, state: RunState, job: Job, start: RunStarted): Promise<RunStarted> {
  const { bar, result } = (job.attempt === 1 && (await earlierOf(context, state, job))) || {};
  const child = (bar === 'Failed' || bar === 'Approval') && !followsFreshWork(state, job) && result?.child;
  const earlier = child && (await readState(context, child.uid));
  const retry = earlier && (await asRetry(context, start, earlier));
  return typeof retry === 'object' ? retry : start;
}

/** A child Run's first event. It comes from what the parent pinned, never from the child's own spec. */
export async function firstEventOf(context: Context, state: RunState, job: Job, child: RunIdentity): Promise<Fact> {
  const { name, workflow } = subgraphOf(state, job);
  const { run, submitter, pinned: above } = state.start;
  try {
    const start = await prepareStart(child, workflow, argumentsOf(state, job), context.sandbox);
    const pinned = inheritance(state, job, start.pinned);
    const sharing = await sharingOf(context, run.namespace, pinned);
    // A shared workspace puts the child on its parent's node, so it follows the same claims.
    const claims = [...(pinned.workspaceClaim ? above.singleNodeClaims : []), ...sharing.singleNodeClaims];
    const timeoutSecs = Math.min(start.timeoutSecs ?? Infinity, job.inputs.timeoutSecs ?? Infinity);
    return await linkToEarlier(context, state, job, {
      ...start,
      pinned: { ...pinned, ...sharing, singleNodeClaims: [...new Set(claims)] },
      ...(timeoutSecs < Infinity && { timeoutSecs }),
      workflowName: name,
      submitter,
      accounts: accountsOf(state, job),
      parent: { run, ...attemptOf(job) },
      ancestors: [...(state.start.ancestors ?? []), { uid: run.uid, ...jobOf(job) }],
    });
  } catch (error) {
    return { type: 'RunRefused', phase: 'Failed', reason: 'InvalidArguments', message: messageOf(error) };
  }
}
