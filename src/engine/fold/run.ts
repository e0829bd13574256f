import type { Ending } from '../../protocol/events.ts';
import { beginWork } from '../concurrency/queued.ts';
import type { RunState } from '../state.ts';
import { type Handlers, progress } from './handlers.ts';

function end(state: RunState, { phase, reason, message, at }: Ending & { at: number }): void {
  state.ending = { phase, reason, message, at };
}

export const runHandlers = {
  RunStarted() {},
  RunRefused: end,
  RunEnded: end,

  StopRequested(state, { reason, message }) {
    state.stopRequest = reason;
    if (message) state.groupMessage = message;
  },

  GroupAwaited(state, { message }) {
    state.groupMessage = message;
  },

  GroupEntered: (state, { at }) => beginWork(state, at),

  RunStopping(state, { reason }) {
    state.stop = reason;
    for (const node of state.graph.nodes) {
      if (node.step.alwaysRun && state.tasks.has(node.name)) progress(state, node).rescued = true;
    }
  },

  OutputsRendered(state, { outputs, error }) {
    state.outputs = { values: outputs, error };
  },

  PreludeEnded(state, { step, reason, message = '' }) {
    state.tasks.delete(step);
    if (reason) state.refusal ??= { reason, message };
  },
} satisfies Partial<Handlers>;
