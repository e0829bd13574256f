import type { Node } from '../graph.ts';
import type { Due, RunState } from '../state.ts';
import { type Handlers, progress } from './handlers.ts';
import { close, open } from './jobs.ts';

function due(state: RunState, node: Node): Due {
  const found = state.due.get(node) ?? { followed: new Set() };
  state.due.set(node, found);
  return found;
}

export const routingHandlers = {
  StepDue(state, { step, cause }) {
    const node = state.graph.node(step);
    due(state, node).cause = cause;
    if (cause === 'Entry') state.entered = true;
    else progress(state, node).rescued = true;
  },

  VisitStarted(state, event) {
    const node = state.graph.node(event.step);
    state.due.delete(node);
    Object.assign(progress(state, node), { visits: event.visit, afterFailure: event.cause === 'AlwaysRun' });
    open(state, event, event.from);
  },

  VisitEnded(state, event) {
    const { visit, result } = event;
    const node = state.graph.node(event.step);
    close(state, event);
    if (result.reused?.kind !== 'retry') progress(state, node).isFresh = true;
    state.routings.push({ node, visit, result });
  },

  StepSkipped(state, { step, reason, message }) {
    const node = state.graph.node(step);
    state.due.delete(node);
    const own = progress(state, node);
    if (own.visits === 0) own.outcome = { phase: 'Skipped', reason, message };
  },

  VisitSuperseded(state, { step, visit, by }) {
    const node = state.graph.node(step);
    const { latest } = progress(state, node);
    const result = progress(state, state.graph.node(by)).latest?.result;
    if (!latest || !result) return;
    latest.superseded = true;
    state.routings.unshift({ node, visit, result, against: by });
  },

  ConditionsEvaluated(state, { step, against, verdicts }) {
    const routing = state.routings.find((it) => it.node.name === step && it.against === against);
    if (routing) routing.verdicts = verdicts;
  },

  EdgesRouted(state, { step, visit, against, edges }) {
    const routing = state.routings.shift();
    if (!routing) return;
    const own = progress(state, state.graph.node(step));
    if (against === undefined) {
      const { result } = routing;
      own.latest = { visit, result, fates: new Map(), superseded: false };
      own.outcome = { phase: 'Succeeded', reason: result.reason, message: result.message };
    }
    for (const { edge: id, fate } of edges) {
      own.latest?.fates.set(id, fate);
      const edge = state.graph.edges[id];
      if (edge && fate === 'Followed') due(state, edge.to).followed.add(edge);
    }
  },

  FailureOpened(state, { step, reason, message, holds }) {
    const node = state.graph.node(step);
    const others = state.failures.filter((failure) => failure.final || failure.node !== node);
    state.failures = [...others, { node, reason, message, holds: new Set(holds.map(state.graph.node)), final: false }];
    progress(state, node).outcome = { phase: reason === 'Cancelled' ? 'Cancelled' : 'Failed', reason, message };
    if (reason === 'MaxVisits') state.due.delete(node);
  },

  FailureRetired(state, { step, by }) {
    const node = state.graph.node(step);
    state.failures = state.failures.filter((failure) => failure.final || failure.node !== node);
    if (by === step) return;
    progress(state, node).outcome = { phase: 'Failed', reason: 'Superseded', message: `Superseded by ${by}.` };
  },

  FailureFinal(state, { step, behind }) {
    const failure = state.failures.find((it) => !it.final && it.node.name === step);
    if (!failure) return;
    failure.final = true;
    for (const node of [failure.node, ...failure.holds]) {
      if (!state.closed.has(node)) state.closed.set(node, failure.node);
    }
    for (const name of behind) state.behind.set(state.graph.node(name), failure.node);
  },
} satisfies Partial<Handlers>;
