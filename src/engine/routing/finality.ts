import type { Decision, Fate } from '../../protocol/events.ts';
import { type Node, namesOf, reach, successors } from '../../workflow/graph.ts';
import { canBeSuperseded, isRunning, mustRun, progressOf, runningSteps, unheldSteps } from '../queries.ts';
import type { Failure, RunState } from '../state.ts';
import { normalPath } from './holding.ts';

/** Failures for which no edge counts as evaluated, and which nothing can retire. */
const FINAL_AT_ONCE = new Set(['MaxVisits', 'ConditionError', 'TemplateError']);

function canBeRetired(state: RunState, { node, holds }: Failure): boolean {
  const isShut = (it: Node) => holds.has(it) || (state.closed.has(it) && !mustRun(state, it));
  // A superseding step also leads on through the edges that it would have read again.
  const onward = (it: Node) => [it, ...it.supersedes.filter((old) => canBeSuperseded(state, old))].flatMap(successors);
  const running = runningSteps(state);
  const ahead = reach([...state.due.keys(), ...running.flatMap(onward)], onward, isShut);
  return [node, ...node.supersededBy].some((it) => ahead.has(it) || running.includes(it));
}

/** What lies after a final failure, loop heads or not, and the `alwaysRun` steps there. */
function aftermath(state: RunState, { node, reason }: Failure): { path: Set<Node>; alwaysRun: Node[] } {
  const fates = (!FINAL_AT_ONCE.has(reason) && progressOf(state, node).latest?.fates) || new Map<number, Fate>();
  const followed = new Set([...fates.keys()].filter((id) => fates.get(id) === 'Followed'));
  const path = normalPath(state.graph, { node, followed }, true);
  const isLinked = (it: Node) =>
    state.due.has(it) ||
    it.incoming.some(({ from, id }) => (from === node ? fates.get(id) !== 'False' : from !== it && path.has(from)));
  return { path, alwaysRun: [...path].filter((it) => it.step.alwaysRun && isLinked(it)) };
}

/** Makes final the failures that can no longer be retired, and skips or rescues the steps that they held. */
export function finalizeFailures(state: RunState): Decision[] {
  const open = state.failures.filter((failure) => !failure.final);
  if (open.length === 0) return [];
  const isOver = state.stop !== undefined || (state.tasks.size === 0 && unheldSteps(state).length === 0);
  const lost = open.filter((it) => isOver || FINAL_AT_ONCE.has(it.reason) || !canBeRetired(state, it));

  const finals: Decision[] = [];
  const fates = new Map<Node, Decision>();
  for (const failure of lost) {
    const failed = failure.node.name;
    const { path, alwaysRun } = aftermath(state, failure);
    finals.push({ type: 'FailureFinal', step: failed, behind: namesOf(path.difference(failure.holds)) });
    for (const node of failure.holds) {
      const { visits, outcome } = progressOf(state, node);
      const isUntouched = visits === 0 && !outcome && !isRunning(state, node) && !mustRun(state, node);
      if (isUntouched && !fates.has(node)) fates.set(node, skipAfter(state, node, failure.node));
    }
    for (const node of alwaysRun) {
      if (progressOf(state, node).rescued || fates.get(node)?.type === 'StepDue') continue;
      fates.set(node, dueAfter(node, failure.node));
    }
  }
  return [...finals, ...fates.values()];
}

export const dueAfter = (node: Node, failed: Node): Decision => ({
  type: 'StepDue',
  step: node.name,
  cause: 'AlwaysRun',
  failure: failed.name,
});

export function skipAfter(state: RunState, node: Node, failed: Node): Decision {
  if (progressOf(state, failed).outcome?.phase === 'Cancelled') return skipStopped(node);
  return { type: 'StepSkipped', step: node.name, reason: 'UpstreamFailed', message: `${failed.name} failed.` };
}

export const skipStopped = (node: Node): Decision => ({
  type: 'StepSkipped',
  step: node.name,
  reason: 'RunStopped',
  message: 'The Run was stopped first.',
});
