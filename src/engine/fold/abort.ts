import type { Abort } from '../../protocol/abort.ts';
import type { Node } from '../../workflow/graph.ts';
import type { Outcome, RunState } from '../state.ts';
import { progress } from './handlers.ts';

const UNKNOWN = 'The record lacks what became of it.';

function outcomeOf(state: RunState, node: Node, { ending: { reason }, lost }: Abort): Outcome {
  const isUnderWay = state.tasks.has(node.name) || state.routings.some((routing) => routing.node === node);
  const recorded = isUnderWay ? undefined : progress(state, node).outcome;
  const shown = lost?.steps.find(({ name }) => name === node.name)?.phase;
  if (shown === 'Succeeded' || shown === 'Failed' || shown === 'Cancelled' || shown === 'Skipped') {
    return recorded?.phase === shown ? recorded : { phase: shown, reason: 'RecordLost', message: UNKNOWN };
  }
  const message = lost ? UNKNOWN : 'The Run could not go on.';
  return recorded ?? { phase: isUnderWay ? 'Cancelled' : 'Skipped', reason, message };
}

export const abortHandlers = {
  /** The operator stops the Run's Pods and children by what it finds in the cluster, so the state forgets them. */
  RunAborted(state: RunState, { ending, lost }: Abort) {
    const abort = { ending, lost };
    for (const node of state.graph.nodes) progress(state, node).outcome = outcomeOf(state, node, abort);
    for (const underWay of [state.tasks, state.due, state.workers, state.live]) underWay.clear();
    state.routings.length = 0;
    state.abort = abort;
  },
};
