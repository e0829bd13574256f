// An agent's MCP servers. Each is a task of its own, which begins before the agent's attempt and ends after it.
import type { Tool } from '../api/tool.ts';
import type { Decision } from '../protocol/events.ts';
import { imposed, type Result } from '../protocol/result.ts';
import { type McpOffer, mcpOffers } from '../workflow/mcp.ts';
import { capsulesOf, serversOf } from '../workflow/tools.ts';
import type { RunState, Task } from './state.ts';
import { callerOf, stepOf, taskOf } from './tasks.ts';

/** The entries of the servers that a task needs for what it does now. */
function entriesOf(state: RunState, task: Task): Tool[] {
  return task.inputs.agent && !task.stage ? serversOf(state.start.pinned.workflow, stepOf(state, task)) : [];
}

/** Starts the servers of an agent whose attempt is due. */
export function serversToStart(state: RunState, task: Task, now: number): Decision[] {
  if (task.servers || now < task.since) return [];
  const first = (task.calls?.count ?? 0) + 1;
  return entriesOf(state, task).map(({ name }, at) => ({
    type: 'McpServerDue',
    ...taskOf(task),
    call: first + at,
    tool: name,
  }));
}

/** The names of the servers that a queued attempt still waits for. */
export const awaitedServers = (state: RunState, task: Task): string[] =>
  entriesOf(state, task).flatMap(({ name }) => (task.servers?.get(name)?.tools ? [] : name));

const causeOf = ({ exitCode, message }: Result): string => message || `It exited with code ${exitCode}.`;

/** What ends a queued attempt, if one of its servers has ended before it. */
export function serverFailure({ phase, servers }: Task): Result | undefined {
  for (const [name, { call, result }] of phase === 'Queued' ? (servers ?? []) : []) {
    if (!result) continue;
    const message = `The MCP server "${name}" (call ${call}) could not start. ${causeOf(result)}`;
    return imposed(result.reason === 'NetworkNotClosed' ? result.reason : 'StartFailed', message);
  }
  return undefined;
}

/** What ends a call, if its server has ended without answering it. */
export function lostCall(state: RunState, task: Task): Result | undefined {
  for (const [name, { call, result }] of callerOf(state, task)?.servers ?? []) {
    if (call !== task.tool?.mcp?.server || !result) continue;
    const message = `The MCP server "${name}" has stopped, and its tools are gone for this attempt. ${causeOf(result)}`;
    return { ...imposed('ServiceFailed', message), worker: result.worker };
  }
  return undefined;
}

/** Whether a task is a server that has listed its tools. */
export const isReady = (state: RunState, { tool, ...id }: Task): boolean =>
  tool?.isServer === true && callerOf(state, id)?.servers?.get(tool.name)?.tools !== undefined;

/** The tools that an agent gets from its servers. A call under any other name reaches none of them. */
export function serverOffers(state: RunState, task: Task): McpOffer[] {
  const listings = entriesOf(state, task).flatMap((entry) => {
    const { call, tools } = task.servers?.get(entry.name) ?? {};
    return call && tools ? { entry, call, tools } : [];
  });
  const capsules = capsulesOf(state.start.pinned.workflow, stepOf(state, task));
  return mcpOffers(
    listings,
    capsules.map(({ name }) => name),
  );
}
