import type { Pinned } from '../api/pinned.ts';
import type { Step } from '../api/step.ts';
import type { RunEvent, RunStarted } from '../protocol/events.ts';
import type { TaskId } from '../protocol/ids.ts';
import type { Inputs } from '../protocol/inputs.ts';
import type { Result } from '../protocol/result.ts';
import { type Node, reach, successors } from '../workflow/graph.ts';
import { apply } from './apply.ts';
import { fingerprint } from './fingerprint.ts';
import { progressOf } from './queries.ts';
import { begin, type RunState, type Task } from './state.ts';
import { isPrelude, taskKey } from './tasks.ts';

/** What a task of the retried Run gave. */
export interface Earlier {
  step: string;
  /** Where its visit began in the record. */
  seq: number;
  inputs: Inputs;
  fingerprint: string;
  result: Result;
  /** Why it cannot be reused, whatever its inputs are. */
  bar?: 'Failed' | 'Approval' | 'CleanUp' | 'Overwritten';
}

export const earlierKey = (task: TaskId): string => `${taskKey(task)}@${task.visit}`;

const onward = (node: Node) => [node, ...node.supersedes].flatMap(successors);

/** Whether a task tidies up, and so may remove from the workspace what a retry would rely on. */
export function mayUndoWork(state: RunState, task: Task): boolean {
  const isReader = task.tool || task.stage === 'inspect' || task.stage === 'diagnose';
  if (isReader || isPrelude(task) || !state.start.pinned.workflow.workspace) return false;
  const node = state.graph.node(task.step);
  // A handler that leads back to the step that failed is a fix. Any other, such as a rollback, tidies up.
  const isRollback = progressOf(state, node).visit?.handles.some((veto) => {
    const ahead = reach([node], successors);
    return ![veto.node, ...veto.node.supersededBy].some((it) => ahead.has(it));
  });
  return Boolean(node.step.alwaysRun || isRollback);
}

/** Whether a step is a gate, or has one in a Workflow below it. */
export function asksPerson({ subgraphs }: Pinned, step: Step): boolean {
  const below = ({ subgraph }: Step) => (subgraph && subgraphs?.[subgraph.workflow]?.workflow.steps) || [];
  return [...reach([step], below)].some((it) => it.gate);
}

export interface History {
  results: Map<string, Earlier>;
  /** The last step that tidied up and may have changed the workspace, and where in the record it did. */
  cleanUp?: { step: string; key: string; seq: number };
  state: RunState;
}

/** A finished Run's results by `earlierKey`. `tidied` are the UIDs of its children that changed its workspace so. */
export function historyOf(first: RunEvent, rest: readonly RunEvent[], tidied = new Set<string>()): History {
  const state = begin(first);
  const { pinned } = state.start;
  const history: History = { results: new Map(), state };
  const open = new Map<string, string[]>();
  const cleanUps = new Set<string>();

  for (const event of rest) {
    const task = 'visit' in event && !isPrelude(event) ? state.tasks.get(taskKey(event)) : undefined;
    if (event.type === 'VisitStarted' && event.cause && event.cause !== 'Entry') cleanUps.add(earlierKey(event));
    if (event.type === 'FailureOpened') open.set(event.step, [...(open.get(event.step) ?? []), earlierKey(event)]);
    if (event.type === 'FailureRetired') open.delete(event.step);
    if (task && event.type === 'AttemptEnded' && task.phase === 'Running' && !event.result.workspaceUntouched) {
      const { step, visit } = task;
      const mayHave = mayUndoWork(state, task) || tidied.has(task.child?.uid ?? '');
      if (mayHave) history.cleanUp = { step, key: earlierKey({ step, visit }), seq: state.seq };
    }
    if (task && (event.type === 'VisitEnded' || event.type === 'ItemEnded') && !event.result.passedOver) {
      const { step, visit, result } = event;
      const node = state.graph.node(step);
      const isApproval = node.step.gate ? result.input?.acknowledged : asksPerson(pinned, node.step);
      const hasFailed = event.type === 'ItemEnded' && result.reason;
      const isCleanUp = cleanUps.has(earlierKey({ step, visit }));
      history.results.set(earlierKey(event), {
        step,
        seq: progressOf(state, node).visit?.seq ?? 0,
        inputs: task.inputs,
        fingerprint: fingerprint(pinned, node.step, task.inputs),
        result,
        bar: hasFailed ? 'Failed' : isCleanUp ? 'CleanUp' : isApproval ? 'Approval' : undefined,
      });
    }
    apply(state, event);
  }
  for (const failed of [...open.values()].flat().flatMap((key) => history.results.get(key) ?? []))
    failed.bar = 'Failed';
  return history;
}

/** The steps whose files a later round of a loop replaced, where the retry will not come to that round. */
function overwrittenIn({ results, state: { graph } }: History, isRedone: (it: Earlier) => boolean): Set<string> {
  const visits = [...results.values()];
  const last = new Map(visits.map(({ step, seq }) => [step, seq]));
  const overwritten = new Set<string>();
  const firstRedone = new Map<string, number>();
  for (const it of visits) if (isRedone(it) && !firstRedone.has(it.step)) firstRedone.set(it.step, it.seq);
  // What is redone for this reason may in turn cut off a later round of an outer loop.
  const queue = [...firstRedone];
  for (const [redone, seq] of queue) {
    const ahead = reach([graph.node(redone)], onward);
    for (const it of visits) {
      const isReplaced = it.seq < seq && (last.get(it.step) ?? 0) > seq && ahead.has(graph.node(it.step));
      if (!isReplaced || overwritten.has(it.step) || graph.node(it.step).step.gate) continue;
      overwritten.add(it.step);
      queue.push([it.step, it.seq]);
    }
  }
  return overwritten;
}

/** The earlier results for one retry, less those whose files are no longer in the workspace. */
export function resultsFor({ pinned, retryOf }: Pick<RunStarted, 'pinned' | 'retryOf'>, history: History) {
  const { results, cleanUp, state } = history;
  if (!state.start.pinned.workflow.workspace) return results;
  const steps = new Map(pinned.workflow.steps.map((step) => [step.name, step]));
  const isRedone = (it: Earlier) => {
    const step = steps.get(it.step);
    const isEdited = !step || fingerprint(pinned, step, it.inputs) !== it.fingerprint;
    return it.bar === 'Failed' || it.step === retryOf?.from || isEdited || (it.bar === 'Approval' && !step?.gate);
  };
  const overwritten = overwrittenIn(history, isRedone);
  const isGone = (key: string, it: Earlier) =>
    overwritten.has(it.step) || (cleanUp !== undefined && it.seq < cleanUp.seq && key !== cleanUp.key);
  return new Map(
    results
      .entries()
      .map(([key, it]): [string, Earlier] => [key, isGone(key, it) ? { ...it, bar: 'Overwritten' } : it]),
  );
}

/** Whether a retry has to do this task anew, because it is, or follows, something that it does anew. */
export function followsFreshWork(state: RunState, task: TaskId): boolean {
  const { graph, start } = state;
  const fresh = graph.nodes.filter((node) => progressOf(state, node).isFresh || node.name === start.retryOf?.from);
  return reach(fresh, onward).has(graph.node(task.step));
}

/** The retried Run's result for a task, if that may stand in for it. */
export function reusable(state: RunState, task: TaskId, inputs: Inputs, earlier?: Earlier): Result | undefined {
  const { retryOf, pinned } = state.start;
  if (!retryOf || !earlier || earlier.bar || followsFreshWork(state, task)) return undefined;
  if (earlier.fingerprint !== fingerprint(pinned, state.graph.node(task.step).step, inputs)) return undefined;
  const { step, visit, item } = task;
  return { ...earlier.result, reused: { kind: 'retry', run: retryOf.run, step, visit, item } };
}
