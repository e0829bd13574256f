import type { Metadata } from '../../../api/fields.ts';
import { runtimeClassesOf } from '../../../api/installation.ts';
import type { RunIdentity } from '../../../api/pinned.ts';
import { quote } from '../../../api/problem.ts';
import type { DebugOf } from '../../../api/run.ts';
import { CLAIMS } from '../../../controller/kinds.ts';
import { debugStart } from '../../../engine/debug.ts';
import { messageOf } from '../../../evaluation/ports.ts';
import { workspaceOf } from '../../../pods/index.ts';
import type { RunEvent, RunStarted } from '../../../protocol/events.ts';
import { recordOf } from '../../../record/blobs/index.ts';
import type { Context } from '../../context.ts';
import { sharingOf } from '../pods/claims.ts';

async function workspaceIn({ client }: Context, [first]: RunEvent[]): Promise<string | undefined> {
  const name = first?.type === 'RunStarted' && workspaceOf(first.run, first.pinned);
  const claim = name && (await client.get<{ metadata: Metadata }>(CLAIMS, { namespace: first.run.namespace, name }));
  return claim && !claim.metadata.deletionTimestamp ? name : undefined;
}

/** The first event of a Run with `debugOf`, or why it cannot start. */
export async function asDebug(context: Context, run: RunIdentity, asked: DebugOf): Promise<RunStarted | string> {
  const { record, installation } = context;
  const summary = await record.owned.find(run.namespace, asked.name);
  if (!summary) return `No Run ${quote(asked.name)} is in the record.`;
  const events = await Array.fromAsync(record.events.read(summary.uid));
  const around = { workspace: await workspaceIn(context, events), agentsImage: installation.agents.image || undefined };
  const start = debugStart(run, asked, events, around);
  if (typeof start === 'string') return start;

  const runtimeClass = start.pinned.workflow.steps[0]?.runtimeClass;
  if (runtimeClass && !runtimeClassesOf(installation).includes(runtimeClass)) {
    return `The installer does not allow the step's RuntimeClass ${quote(runtimeClass)}.`;
  }
  const archives = start.debug?.inputs.deliveries?.flatMap((delivery) => delivery.archives) ?? [];
  if (archives.length > 0 && !(await record.blobs.copy([recordOf(summary)], recordOf(run), archives))) {
    return `The artifacts of the Run ${quote(summary.name)} are gone.`;
  }
  const withSharing = (sharing: object) => ({ ...start, pinned: { ...start.pinned, ...sharing } });
  return sharingOf(context, run.namespace, start.pinned).then(withSharing, messageOf);
}
