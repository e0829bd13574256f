import { callerOf, taskKey } from '../tasks.ts';
import { type Handlers, update } from './handlers.ts';
import { close, open } from './tasks.ts';

export const mcpHandlers = {
  McpServerDue(state, event) {
    const caller = callerOf(state, event);
    if (!caller) return;
    caller.calls = { count: event.call, results: caller.calls?.results ?? new Map() };
    caller.servers = (caller.servers ?? new Map()).set(event.tool, { call: event.call });
    open(state, event, caller.from);
    update(state, event, { tool: { name: event.tool, id: '', arguments: {}, isServer: true } });
  },

  McpServerReady(state, event) {
    const caller = callerOf(state, event);
    const server = caller?.servers?.values().find(({ call }) => call === event.call);
    if (server) server.tools = JSON.parse(event.tools);
    // The time that the agent's own Pod has to start counts from here.
    if (caller?.phase === 'Queued') caller.since = event.at;
  },

  McpCallAnswered(state, event) {
    const id = state.tasks.get(taskKey(event))?.tool?.id ?? '';
    callerOf(state, event)?.calls?.results.set(id, { isError: event.isError, text: event.real ?? event.text });
    close(state, event);
  },
} satisfies Partial<Handlers>;
