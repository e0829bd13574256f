import { type Earlier, earlierKey, type History, historyOf, resultsFor, reusable } from '../../../engine/retry.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { taskOf } from '../../../engine/tasks.ts';
import { blobsOf } from '../../../protocol/conversations.ts';
import { blobsOfDiffs } from '../../../protocol/diffs.ts';
import type { RunEvent } from '../../../protocol/events.ts';
import type { Inputs } from '../../../protocol/inputs.ts';
import { type Result, workersOf } from '../../../protocol/result.ts';
import { conversationsOf, recordOf } from '../../../record/blobs/index.ts';
import type { Context } from '../../context.ts';
import { copyLogs } from './logs.ts';

const retried = new WeakMap<RunState, Map<string, Earlier>>();

/** Undefined if the record is gone. Children are read too if they share the workspace, since they may have tidied it. */
async function readHistory(context: Context, uid: string): Promise<History | undefined> {
  const [first, ...rest] = await Array.fromAsync(context.record.events.read(uid));
  if (first?.type !== 'RunStarted') return undefined;
  const tidied = new Set<string>();
  for (const event of first.pinned.workflow.workspace ? rest : []) {
    if (event.type !== 'ChildStarted') continue;
    const child = await readHistory(context, event.child.uid);
    if (!child || child.cleanUp) tidied.add(event.child.uid);
  }
  return historyOf(first, rest, tidied);
}

/** What the Run that this one retries did for the same task. */
export async function earlierOf(context: Context, state: RunState, task: Task): Promise<Earlier | undefined> {
  const source = state.start.retryOf?.run;
  if (!source) return undefined;
  if (!retried.has(state)) {
    const history = await readHistory(context, source.uid);
    retried.set(state, history ? resultsFor(state.start, history) : new Map());
  }
  return retried.get(state)?.get(earlierKey(task));
}

/** A result that spares a task its work. Its logs and blobs are copied, so that the Run's record stands alone. */
export async function recall(
  context: Context,
  state: RunState,
  task: Task,
  inputs: Inputs,
): Promise<Result | undefined> {
  const { record, now } = context;
  const { run, retryOf } = state.start;
  const result =
    reusable(state, task, inputs, await earlierOf(context, state, task)) ??
    (inputs.cache && retryOf?.from !== task.step
      ? await record.cache.find(run.namespace, inputs.cache, now())
      : undefined);
  if (!result?.reused) return undefined;
  const { artifacts, diffs, reused } = result;
  // A diff is no reason to do the work again, so one that is gone only fails to be read.
  if (diffs) await record.blobs.copy([recordOf(reused.run)], recordOf(run), blobsOfDiffs(diffs));
  const stored = blobsOf(result.conversations);
  if (!(await record.blobs.copy([conversationsOf(reused.run)], conversationsOf(run), stored))) return undefined;
  const { agent } = state.graph.node(task.step).step;
  if (agent && !(await record.transcripts.copy(reused.run, run, workersOf(result)))) return undefined;
  const hasArtifacts = !artifacts || (await record.blobs.copy([recordOf(reused.run)], recordOf(run), artifacts));
  return hasArtifacts && (await copyLogs(context, state, task.step, result)) ? result : undefined;
}

export async function keepResults({ record, now }: Context, { start: { run } }: RunState, events: RunEvent[]) {
  for (const event of events) {
    if ((event.type !== 'VisitEnded' && event.type !== 'ItemEnded') || !event.cache) continue;
    await record.cache.keep(event.cache, { ...event.result, reused: { kind: 'cache', run, ...taskOf(event) } }, now());
  }
}
