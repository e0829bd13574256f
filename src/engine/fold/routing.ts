import { CONDITION_FALSE } from '../../protocol/scope.ts';
import type { Node } from '../../workflow/graph.ts';
import { conversationsAfter } from '../conversations.ts';
import { withdrawalText } from '../routing/withdrawal.ts';
import type { Due, RunState } from '../state.ts';
import { type Handlers, progress } from './handlers.ts';
import { beginVisit, castVeto, linkOf, passOver } from './lineage.ts';
import { close, open } from './tasks.ts';

function due(state: RunState, node: Node): Due {
  const found = state.due.get(node) ?? { followed: new Map() };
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
    beginVisit(state, node);
    state.due.delete(node);
    Object.assign(progress(state, node), { visits: event.visit, afterFailure: event.cause === 'AlwaysRun' });
    open(state, event, event.from);
  },

  VisitEnded(state, event) {
    const { visit, result } = event;
    const node = state.graph.node(event.step);
    const task = state.tasks.get(event.step);
    if (task?.inputs.keepsConversation) progress(state, node).conversations = conversationsAfter(state, task, result);
    close(state, event);
    // An approval is no work: a retry asks for it again, and need not repeat what had succeeded behind it.
    const isWork = !result.input?.acknowledged && !result.passedOver;
    if (result.reused?.kind !== 'retry' && isWork) progress(state, node).isFresh = true;
    if (result.commit) progress(state, node).commit = result.commit;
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
    state.vetoes.delete(node);
    state.routings.unshift({ node, visit, result, against: by });
  },

  ConditionsEvaluated(state, { step, against, verdicts }) {
    const routing = state.routings.find((it) => it.node.name === step && it.against === against);
    if (routing) routing.verdicts = verdicts;
  },

  EdgesRouted(state, { step, visit, against, edges }) {
    const routing = state.routings.shift();
    const node = state.graph.node(step);
    const source = progress(state, state.graph.node(against ?? step)).visit;
    if (!routing || !source) return;
    // Its failure or rejection stands, and so does all that is known about that.
    if (routing.result.passedOver && state.vetoes.has(node)) return;
    const own = progress(state, node);
    const ids = new Set(edges.flatMap(({ edge, fate }) => (fate === 'Followed' ? edge : [])));
    if (against === undefined) {
      const { result } = routing;
      own.latest = { visit, result, fates: new Map(), superseded: false };
      const { reason, message, passedOver } = result;
      own.outcome = passedOver
        ? { phase: 'Skipped', reason: CONDITION_FALSE, message }
        : { phase: 'Succeeded', reason, message };
      if (passedOver) passOver(source);
      state.vetoes.delete(node);
      const unfollowed = node.outgoing.filter(({ id }) => !ids.has(id));
      if (result.reason) castVeto(state, source, unfollowed, result.reason === 'Rejected');
    }
    for (const { edge, fate } of edges) own.latest?.fates.set(edge, fate);
    for (const edge of node.outgoing) {
      if (ids.has(edge.id)) due(state, edge.to).followed.set(edge, linkOf(state, edge, source));
    }
  },

  EdgesWithdrawn(state, event) {
    const node = state.graph.node(event.step);
    const { followed, cause } = due(state, node);
    for (const edge of node.incoming) if (event.edges.includes(edge.id)) followed.delete(edge);
    if (followed.size === 0 && !cause) state.due.delete(node);
    progress(state, node).withdrawal = withdrawalText(event);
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
    state.vetoes.delete(node);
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
