import type { RunEvent } from '../protocol/events.ts';
import { abortHandlers } from './fold/abort.ts';
import { agentHandlers } from './fold/agents.ts';
import type { Handlers } from './fold/handlers.ts';
import { mcpHandlers } from './fold/mcp.ts';
import { routingHandlers } from './fold/routing.ts';
import { runHandlers } from './fold/run.ts';
import { taskHandlers } from './fold/tasks.ts';
import { workerHandlers } from './fold/workers.ts';
import type { RunState } from './state.ts';

const HANDLERS: Handlers = {
  ...runHandlers,
  ...routingHandlers,
  ...taskHandlers,
  ...agentHandlers,
  ...mcpHandlers,
  ...workerHandlers,
  ...abortHandlers,
};

export const isKnown = ({ type }: RunEvent): boolean => Object.hasOwn(HANDLERS, type);

/** One step of the fold: takes an event into the state, in place. It concludes nothing by itself. */
export function apply(state: RunState, event: RunEvent): void {
  const handler = HANDLERS[event.type] as ((state: RunState, event: RunEvent) => void) | undefined;
  if (!handler) throw new Error(`The record has an event of type ${event.type}, which needs a newer Sluice.`);
  handler(state, event);
  state.seq += 1;
}
