import type { Node } from '../workflow/graph.ts';
import type { Failure, Progress, RunState, Veto } from './state.ts';

const UNTOUCHED: Readonly<Progress> = { visits: 0 };

export const progressOf = (state: RunState, node: Node): Readonly<Progress> => state.progress.get(node) ?? UNTOUCHED;

export const isRunning = (state: RunState, node: Node): boolean => state.tasks.has(node.name);

/** The failure that keeps a step from starting, though it may yet be retired. */
export const holderOf = (state: RunState, node: Node): Failure | undefined =>
  state.failures.find((failure) => !failure.final && failure.holds.has(node));

/** The veto that keeps a due step from starting, because none of its edges comes by way of that veto's handlers. */
export function vetoOf(state: RunState, node: Node): Veto | undefined {
  const links = state.vetoes.size > 0 && state.due.get(node)?.followed;
  if (!links || node.step.alwaysRun) return undefined;
  const isHandled = (veto: Veto) => links.values().some((link) => link.handles.includes(veto));
  return state.vetoes.values().find((veto) => veto.behind.has(node) && !isHandled(veto));
}

export const runningSteps = (state: RunState): Node[] => state.graph.nodes.filter((node) => isRunning(state, node));

/** The steps that are due and not held, in the file's order. */
export const unheldSteps = (state: RunState): Node[] =>
  state.graph.nodes.filter((node) => state.due.has(node) && !holderOf(state, node) && !vetoOf(state, node));

export const pendingFinalizers = (state: RunState): Node[] =>
  state.graph.finalizers.filter((node) => !progressOf(state, node).rescued);

/** Whether a step is due as an `alwaysRun` step, which neither a failure nor a stop can skip. */
export function mustRun(state: RunState, node: Node): boolean {
  const cause = state.due.get(node)?.cause;
  return cause === 'AlwaysRun' || cause === 'Last';
}

/** Whether a step that supersedes this one would have its edges read again. */
export function canBeSuperseded(state: RunState, node: Node): boolean {
  const { latest } = progressOf(state, node);
  if (!latest || latest.superseded || latest.result.exitCode === 0) return false;
  return !isRunning(state, node) && !state.closed.has(node);
}
