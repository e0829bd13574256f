import { createHash } from 'node:crypto';
import type { Pinned, RunIdentity } from '../api/pinned.ts';
import type { Step } from '../api/step.ts';
import { settingsOf } from '../api/workflow.ts';
import type { Inputs, JobId, Result, RunEvent } from '../protocol/events.ts';
import { type Node, reach, successors } from './graph.ts';
import { jobKey, stepOf } from './jobs.ts';
import { progressOf } from './queries.ts';
import type { Job, RunState } from './state.ts';

/** A digest of all that decides what a job does. Where the step stands in the graph is no part of it. */
export function fingerprint(pinned: Pinned, step: Step, inputs: Inputs, also: string[] = []): string {
  const { next, alwaysRun, supersedes, join, maxVisits, description, ...definition } = step;
  const { leases, cache, ...rendered } = inputs;
  const parts = [
    definition,
    settingsOf(pinned.workflow, step),
    rendered,
    pinned.directories,
    step.subgraph && pinned.subgraphs,
    step.agent && pinned.workflow.tools,
  ];
  return createHash('sha256')
    .update(JSON.stringify([...parts, also]))
    .digest('hex');
}

/** Whether a job is one that tidies up, and so may remove from the workspace what a retry would rely on. */
export function mayUndoWork(state: RunState, job: Job): boolean {
  const isOwnWork = !job.stage && !job.tool && state.start.pinned.workflow.workspace !== undefined;
  return isOwnWork && (stepOf(state, job).alwaysRun === true || state.failures.length > 0);
}

export interface Earlier {
  fingerprint: string;
  result: Result;
  /** False for the failures that a retry is meant to get past. */
  stands: boolean;
}

export const earlierKey = (job: JobId): string => `${jobKey(job)}@${job.visit}`;

/** A finished Run's results by `earlierKey`. A failure stands if it was retired; a clean-up's result never does. */
export function resultsOf(events: readonly RunEvent[]): Map<string, Earlier> {
  const [start] = events;
  const results = new Map<string, Earlier>();
  if (start?.type !== 'RunStarted') return results;
  const steps = new Map(start.pinned.workflow.steps.map((step) => [step.name, step]));
  const prints = new Map<string, string>();
  const cleanUps = new Set<string>();
  const open = new Map<string, string[]>();

  for (const event of events) {
    const step = 'step' in event ? steps.get(event.step) : undefined;
    if (!step) continue;
    if (event.type === 'VisitStarted' && event.cause && event.cause !== 'Entry') cleanUps.add(earlierKey(event));
    if (event.type === 'InputsRendered') prints.set(earlierKey(event), fingerprint(start.pinned, step, event.inputs));
    if (event.type === 'FailureOpened') open.set(step.name, [...(open.get(step.name) ?? []), earlierKey(event)]);
    if (event.type === 'FailureRetired') open.delete(step.name);
    if (event.type !== 'VisitEnded' && event.type !== 'ItemEnded') continue;
    const { result, visit } = event;
    const stands =
      !cleanUps.has(earlierKey({ step: step.name, visit })) && (event.type === 'VisitEnded' || !result.reason);
    results.set(earlierKey(event), { fingerprint: prints.get(earlierKey(event)) ?? '', result, stands });
  }
  for (const key of [...open.values()].flat()) {
    const failed = results.get(key);
    if (failed) failed.stands = false;
  }
  return results;
}

/** Whether a retry has to do this job anew, because it is, or follows, something that it does anew. */
export function followsFreshWork(state: RunState, job: JobId): boolean {
  const { graph, start } = state;
  const fresh = graph.nodes.filter((node) => progressOf(state, node).isFresh || node.name === start.retryOf?.from);
  const onward = (node: Node) => [node, ...node.supersedes].flatMap(successors);
  return reach(fresh, onward).has(graph.node(job.step));
}

/** The retried Run's result for a job, if that may stand in for it. */
export function reusable(
  state: RunState,
  job: JobId,
  inputs: Inputs,
  earlier: Earlier | undefined,
): Result | undefined {
  const source: RunIdentity | undefined = state.start.retryOf?.run;
  if (!source || !earlier?.stands || followsFreshWork(state, job)) return undefined;
  if (earlier.fingerprint !== fingerprint(state.start.pinned, state.graph.node(job.step).step, inputs))
    return undefined;
  return {
    ...earlier.result,
    reused: { kind: 'retry', run: source, step: job.step, visit: job.visit, item: job.item },
  };
}
