import { isDeepStrictEqual } from 'node:util';
import type { Metadata } from '../../../api/fields.ts';
import { API_VERSION, GROUP } from '../../../api/names.ts';
import type { RunIdentity } from '../../../api/pinned.ts';
import { quote } from '../../../api/problem.ts';
import { didYouMean } from '../../../api/suggest.ts';
import { CLAIMS } from '../../../controller/kinds.ts';
import type { RunState } from '../../../engine/state.ts';
import { workspaceOf } from '../../../pods/index.ts';
import type { RunStarted } from '../../../protocol/events.ts';
import type { Context } from '../../context.ts';

/** An annotation on a workspace that a retry took over: that Run's `NAME/UID`. */
const USED_BY = `${GROUP}/used-by`;

/** Why a Run cannot take over from an earlier one. Results hold only for the same work. */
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

/** The Run that used a workspace last. Its first Run leaves no mark, and owners are listed oldest first. */
function lastUserOf({ annotations, ownerReferences }: Metadata): { name?: string; uid?: string } {
  const [name, uid] = annotations?.[USED_BY]?.split('/') ?? [];
  return uid ? { name, uid } : (ownerReferences?.at(-1) ?? {});
}

/** Hands a workspace on to a retry, which also becomes an owner, so that it outlives the earlier Run. */
async function takeOver({ client }: Context, { name, uid }: RunIdentity, claim: Metadata): Promise<void> {
  const { ownerReferences: owners = [], resourceVersion } = claim;
  const ownerReferences = [...owners, { apiVersion: API_VERSION, kind: 'Run', name, uid }];
  // With the version, only one of two retries at once gets it.
  await client.patch(CLAIMS, claim, {
    metadata: { resourceVersion, ownerReferences, annotations: { [USED_BY]: `${name}/${uid}` } },
  });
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
  const { run, pinned, startedBy } = earlier.start;
  // It does the same work, so the same people are kept from its gates and the same care is taken with its caches.
  const retry = { ...start, startedBy, retryOf: { run, from } };
  const claim = start.pinned.workflow.workspace && !start.pinned.workspaceClaim && workspaceOf(run, pinned);
  if (!claim) return retry;
  const found = (await context.client.get<{ metadata: Metadata }>(CLAIMS, { namespace: run.namespace, name: claim }))
    ?.metadata;
  if (found && !found.deletionTimestamp) {
    const last = lastUserOf(found);
    if (last.uid === run.uid) await takeOver(context, start.run, found);
    else if (last.uid !== start.run.uid) {
      const other = quote(last.name ?? '');
      return `The Run ${other} has used the workspace of the Run ${quote(run.name)} since, so its files no longer match its results. Retry ${other}, or submit it anew.`;
    }
    return { ...retry, pinned: { ...start.pinned, workspaceClaim: claim } };
  }
  const wasUsed = earlier.workerCounts.size > 0 || pinned.subgraphs || pinned.workspaceClaim;
  return wasUsed
    ? `The workspace of the Run ${quote(run.name)} is gone, and its results depend on it. Submit it anew.`
    : retry;
}
