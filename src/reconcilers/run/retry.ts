import { isDeepStrictEqual } from 'node:util';
import type { Metadata } from '../../api/fields.ts';
import { API_VERSION } from '../../api/names.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import { didYouMean } from '../../api/suggest.ts';
import { CLAIMS } from '../../controller/kinds.ts';
import { quote } from '../../engine/door/problem.ts';
import type { RunState } from '../../engine/state.ts';
import { workspaceOf } from '../../pods/index.ts';
import type { RunStarted } from '../../protocol/events.ts';
import type { Context } from '../context.ts';

/** Why a Run cannot take over from an earlier one. Results, and above all approvals, hold only for the same work. */
function objectionTo(start: RunStarted, earlier: RunState, from: string | undefined): string | undefined {
  const { run, pinned, workflowName } = earlier.start;
  const steps = start.pinned.workflow.steps.map((step) => step.name);
  if (earlier.abort?.lost) {
    return `Part of the record of the Run ${quote(run.name)} is gone, so nothing of it can be reused. Submit it anew.`;
  }
  if (!earlier.ending) return `The Run ${quote(run.name)} has not ended yet.`;
  if (earlier.graph.nodes.length === 0) return 'That Run never started, so there is nothing to reuse. Submit it anew.';
  const { parent } = earlier.start;
  if (parent && !start.parent)
    return `The Run ${quote(run.name)} is a child. Retry its parent, ${quote(parent.run.name)}.`;
  if (from !== undefined && !steps.includes(from)) return `There is no step ${quote(from)}.${didYouMean(from, steps)}`;
  if (workflowName !== start.workflowName) return `The Run ${quote(run.name)} ran another Workflow.`;
  const changed = Object.keys({ ...pinned.args, ...start.pinned.args }).find(
    (name) =>
      !isDeepStrictEqual(pinned.args[name], start.pinned.args[name]) ||
      pinned.directories[name]?.claim !== start.pinned.directories[name]?.claim,
  );
  return changed && `The argument ${quote(changed)} differs from that of the Run ${quote(run.name)}.`;
}

/** Makes the Run an owner of the claim too, so that it outlives the earlier Run. False if it is gone. */
async function shareClaim({ client }: Context, { namespace, name, uid }: RunIdentity, claim: string): Promise<boolean> {
  const found = await client.get<{ metadata: Metadata }>(CLAIMS, { namespace, name: claim });
  if (!found || found.metadata.deletionTimestamp) return false;
  const { ownerReferences: owners = [], resourceVersion } = found.metadata;
  if (owners.some((owner) => owner.uid === uid)) return true;
  const ownerReferences = [...owners, { apiVersion: API_VERSION, kind: 'Run', name, uid }];
  await client.patch(CLAIMS, found.metadata, { metadata: { resourceVersion, ownerReferences } });
  return true;
}

/** A Run's first event as a retry of an earlier Run, or why it cannot be one. */
export async function asRetry(
  context: Context,
  start: RunStarted,
  earlier: RunState,
  from?: string,
): Promise<RunStarted | string> {
  const objection = objectionTo(start, earlier, from);
  if (objection) return objection;
  const { run, pinned } = earlier.start;
  const retry = { ...start, retryOf: { run, from } };
  const claim = start.pinned.workflow.workspace && !start.pinned.workspaceClaim && workspaceOf(run, pinned);
  if (!claim) return retry;
  if (await shareClaim(context, start.run, claim))
    return { ...retry, pinned: { ...start.pinned, workspaceClaim: claim } };
  const wasUsed = earlier.workerCounts.size > 0 || pinned.subgraphs || pinned.workspaceClaim;
  return wasUsed
    ? `The workspace of the Run ${quote(run.name)} is gone, and its results depend on it. Submit it anew.`
    : retry;
}
