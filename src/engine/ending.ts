import type { Decision, Ending } from '../protocol/events.ts';
import { type Node, reach, successors, targetsOf } from '../workflow/graph.ts';
import { progressOf } from './queries.ts';
import { skipStopped } from './routing/finality.ts';
import type { RunState } from './state.ts';
import { isAbandoned, stopMessage } from './stopping.ts';

/** Whether all that is left is to render the Run's outputs. Holds only once the engine has nothing to decide. */
export function awaitsOutputs(state: RunState): boolean {
  const isIdle = state.tasks.size === 0 && state.routings.length === 0 && !isAbandoned(state);
  return isIdle && !state.outputs && Object.keys(state.start.pinned.workflow.outputs ?? {}).length > 0;
}

/** The steps that the Run might still have reached, had it not been stopped. */
function cutOff(state: RunState): Set<Node> {
  if (!state.stop) return new Set();
  if (!state.entered) return new Set(state.graph.nodes);
  const front = state.graph.nodes.flatMap((node) => {
    const { outcome, latest } = progressOf(state, node);
    if (outcome?.phase === 'Cancelled' || outcome?.reason === 'RunStopped') return [node];
    return targetsOf(node.outgoing.filter((edge) => latest?.fates.get(edge.id) === 'NotEvaluated'));
  });
  return reach(front, successors);
}

function skipUnreached(state: RunState): (node: Node) => Decision {
  const stopped = cutOff(state);
  const message = state.refusal ? 'The Run failed before its first step.' : 'No edge into it was followed.';
  return (node) => {
    if (stopped.has(node)) return skipStopped(node);
    const { withdrawal } = progressOf(state, node);
    const reason = withdrawal ? 'Outdated' : 'NotReached';
    return { type: 'StepSkipped', step: node.name, reason, message: withdrawal ?? message };
  };
}

export function endingOf(state: RunState): Ending {
  const { stop, refusal, failures, outputs } = state;
  if (stop)
    return {
      phase: ['Cancelled', 'Deleted', 'Superseded', 'Skipped'].includes(stop) ? 'Cancelled' : 'Failed',
      reason: stop,
      message: stopMessage(state, stop),
    };
  if (refusal) return { phase: 'Failed', ...refusal };
  const [first, ...others] = failures;
  if (first) {
    const also = others.length > 0 ? ` Also failed: ${others.map((it) => it.node.name).join(', ')}.` : '';
    const reason = first.reason === 'NonZeroExit' ? 'StepFailed' : first.reason;
    return { phase: 'Failed', reason, message: `${first.node.name}: ${first.message}${also}` };
  }
  if (outputs?.error) return { phase: 'Failed', reason: 'TemplateError', message: outputs.error };
  return { phase: 'Succeeded', reason: 'Succeeded', message: 'The Run succeeded.' };
}

export function endRun(state: RunState): Decision[] {
  if (state.tasks.size > 0) return [];
  const unreached = state.graph.nodes.filter((node) => !progressOf(state, node).outcome);
  if (unreached.length > 0) return unreached.map(skipUnreached(state));
  return awaitsOutputs(state) ? [] : [{ type: 'RunEnded', ...endingOf(state) }];
}
