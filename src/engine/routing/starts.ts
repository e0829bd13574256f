import { DEFAULT_MAX_VISITS } from '../../api/step.ts';
import type { Decision } from '../../protocol/events.ts';
import { type Node, namesOf, sourcesOf } from '../../workflow/graph.ts';
import { mustRun, pendingFinalizers, progressOf, vetoOf } from '../queries.ts';
import type { Due, RunState, Veto } from '../state.ts';
import { dueAfter, skipAfter, skipStopped } from './finality.ts';
import { openFailure } from './holding.ts';
import { readySteps } from './joins.ts';
import { outdatedBy } from './lineage.ts';

export function enter(state: RunState): Decision[] {
  if (state.entered || state.stop) return [];
  return state.graph.entries.map((node) => ({ type: 'StepDue', step: node.name, cause: 'Entry' }));
}

/** The failed step that shuts the way to a due one. A clean-up never reopens the path behind it. */
function closerOf(state: RunState, node: Node, { followed }: Due): Node | undefined {
  const onlyByCleanUp = followed.keys().every((edge) => progressOf(state, edge.from).afterFailure);
  return state.closed.get(node) ?? (followed.size > 0 && onlyByCleanUp ? state.behind.get(node) : undefined);
}

/** Skips the due steps that a stop or a final failure has closed. */
export function skipClosed(state: RunState): Decision[] {
  return [...state.due].flatMap(([node, due]) => {
    if (mustRun(state, node)) return [];
    if (state.stop) return [skipStopped(node)];
    const failed = closerOf(state, node, due);
    if (!failed) return [];
    const isOwed = node.step.alwaysRun && failed !== node && !progressOf(state, node).rescued;
    return [isOwed ? dueAfter(node, failed) : skipAfter(state, node, failed)];
  });
}

function startOrRefuse(state: RunState, node: Node): Decision {
  const { followed, cause } = state.due.get(node) ?? { followed: new Map() };
  const missing = node.step.join === 'all' && !cause ? node.incoming.filter((edge) => !followed.has(edge)) : [];
  if (missing.length > 0) {
    const message = `It needs all of its edges, and got none from ${namesOf(new Set(sourcesOf(missing))).join(', ')}.`;
    return { type: 'StepSkipped', step: node.name, reason: 'JoinIncomplete', message };
  }

  const { visits } = progressOf(state, node);
  if (visits >= (node.step.maxVisits ?? DEFAULT_MAX_VISITS)) {
    const message = `It was due again after ${visits} ${visits === 1 ? 'visit' : 'visits'}, its maxVisits.`;
    return openFailure(state, node, { visit: visits, reason: 'MaxVisits', message, followed: [] });
  }

  const edges = node.incoming.filter((edge) => followed.has(edge));
  return {
    type: 'VisitStarted',
    step: node.name,
    visit: visits + 1,
    edges: edges.map((edge) => edge.id),
    from: namesOf(new Set(sourcesOf(edges))),
    ...(cause && { cause }),
  };
}

/** A step that is ready together with the repeat of a loop goes first, since that repeat would withdraw its edges. */
function inOrder(state: RunState, ready: Node[]): Node[] {
  const repeats = ready.length > 1 ? ready.filter((node) => progressOf(state, node).visit) : [];
  const losers = new Set(repeats.flatMap((node) => [...outdatedBy(state, node).links].map(({ edge }) => edge.to)));
  const first = ready.find((node) => losers.has(node));
  return first ? [first] : ready;
}

export function startSteps(state: RunState): Decision[] {
  const ready = readySteps(state);
  const decisions = new Map(ready.map((node) => [node, startOrRefuse(state, node)]));
  // A new failure may hold some of the others, so it is dealt with before they start.
  const refusals = [...decisions.values()].filter((decision) => decision.type !== 'VisitStarted');
  return refusals.length > 0 ? refusals : inOrder(state, ready).flatMap((node) => decisions.get(node) ?? []);
}

export const vetoText = ({ node, isRejection }: Veto): string =>
  `${node.name} ${isRejection ? 'was rejected' : 'failed'}`;

/** Skips the steps that a veto still holds when nothing is left that could lift it. */
export function skipVetoed(state: RunState): Decision[] {
  if (state.tasks.size > 0) return [];
  return [...state.due.keys()].flatMap((node): Decision[] => {
    const veto = vetoOf(state, node);
    if (!veto) return [];
    const reason = veto.isRejection ? 'UpstreamRejected' : 'UpstreamFailed';
    return [{ type: 'StepSkipped', step: node.name, reason, message: `${vetoText(veto)}.` }];
  });
}

export function startFinalizers(state: RunState): Decision[] {
  if (state.tasks.size > 0) return [];
  return pendingFinalizers(state).map((node) => ({ type: 'StepDue', step: node.name, cause: 'Last' }));
}
