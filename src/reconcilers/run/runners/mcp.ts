// The operator's part in MCP: it passes calls and answers between two Pods, by way of the record.
import { LIMITS } from '../../../api/limits.ts';
import { secretHeadersOf } from '../../../api/mcp.ts';
import { isReady, serverFailure, serverOffers } from '../../../engine/mcp-servers.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { isToBeStopped } from '../../../engine/stopping.ts';
import { attemptOf, callerOf, taskOf } from '../../../engine/tasks.ts';
import { HOME } from '../../../pods/environment.ts';
import type { Fact } from '../../../protocol/events.ts';
import type { McpCall, McpMessage, McpReply, McpTarget } from '../../../protocol/mcp.ts';
import type { Command } from '../../../protocol/runner.ts';

/** What the record says of a server. `calls` are those that it has not answered, in order. */
export interface Serving {
  isReady: boolean;
  calls: McpCall[];
}

/** Not the workspace by default: a program such as `npx` would run what an agent has left there. */
export function serverWork({ start }: RunState, { tool, inputs }: Task): Pick<Command, 'mcp' | 'cwd'> {
  const entry = start.pinned.workflow.tools?.find(({ name }) => name === tool?.name);
  const mcp = entry && inputs.mcp && { ...inputs.mcp, secretHeaders: secretHeadersOf(entry.mcp), allow: entry.allow };
  return { mcp, cwd: inputs.workingDir ?? HOME };
}

/** Where a call goes, if it is for a server. Any other is rendered as a capsule's, which refuses what is not one. */
export function targetOf(state: RunState, caller: Task, call: number, tool: string): McpTarget | undefined {
  if (!caller.servers || call > LIMITS.toolCalls) return undefined;
  return serverOffers(state, caller).find(({ name }) => name === tool)?.target;
}

export function servingOf(state: RunState, server: Task): Serving | undefined {
  if (!server.tool?.isServer) return undefined;
  const caller = callerOf(state, server);
  const calls = [...state.tasks.values()].flatMap((task) => {
    const { call, tool } = task;
    if (!call || !tool?.mcp || tool.mcp.server !== server.call || callerOf(state, task) !== caller) return [];
    return { call, tool: tool.mcp.tool, arguments: tool.arguments, ...tool.real };
  });
  return { isReady: isReady(state, server), calls };
}

/** What a server's runner has said that is not in the record yet. */
export function serverFacts(state: RunState, server: Task, messages: McpMessage[]): Fact[] {
  const serving = servingOf(state, server);
  if (!serving || server.call === undefined) return [];
  const own = messages.filter(({ process }) => process === server.binding?.process);
  const tools = serving.isReady ? undefined : own.find((it) => it.tools)?.tools;
  if (tools) return [{ type: 'McpServerReady', ...taskOf(server), call: server.call, tools: JSON.stringify(tools) }];
  return serving.calls.flatMap(({ call }): Fact[] => {
    const answer = own.find((it) => it.answer?.call === call)?.answer;
    return answer ? [{ type: 'McpCallAnswered', ...taskOf(server), ...answer }] : [];
  });
}

/** The reply to a server's runner, once the record allows one. */
export function replyTo({ tools, answer, after = 0 }: McpMessage, serving: Serving): McpReply | undefined {
  const { calls } = serving;
  if (tools) return serving.isReady ? { calls: [] } : undefined;
  if (answer) return calls.some(({ call }) => call === answer.call) ? undefined : { calls: [] };
  const fresh = calls.filter(({ call }) => call > after);
  return fresh.length > 0 ? { calls: fresh } : undefined;
}

/** Ends the queued attempts that one of their servers has failed, before they get a Pod. */
export function failedServers(state: RunState): Fact[] {
  return [...state.tasks.values()].flatMap((task): Fact[] => {
    const result = serverFailure(task);
    return result && !isToBeStopped(state, task) ? [{ type: 'AttemptEnded', ...attemptOf(task), result }] : [];
  });
}
