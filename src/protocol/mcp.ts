// An MCP server's Pod: what its runner is told, what it says to the operator, and what the record keeps of that.
import type { Answer, ToolOffer } from './agent.ts';
import type { TaskId } from './ids.ts';

/** The templates of an entry's `mcp`, rendered. Headers from Secrets are not among them. */
export interface McpInputs {
  command?: string[];
  url?: string;
  headers?: Record<string, string>;
  /** For the start, and for each call. */
  timeoutSecs: number;
}

export interface McpSpec extends McpInputs {
  /** Each with the Pod's variable that has its value. */
  secretHeaders: Array<{ header: string; variable: string; prefix?: string }>;
  allow?: string[];
}

/** A tool under its server's own name for it. */
export type McpTool = ToolOffer;

/** Where an agent's call goes: the `call` number of the server's task, and the server's own name for the tool. */
export interface McpTarget {
  server: number;
  tool: string;
}

export interface McpCall {
  call: number;
  tool: string;
  arguments: Record<string, unknown>;
  /** The agent's secrets among the arguments. */
  secrets?: string[];
}

export interface McpAnswer extends Answer {
  call: number;
  /** What the agent gets, if `text` shows a secret of its own as `***`. No route serves it. */
  real?: string;
}

/**
 * To RUNNER_PATHS.mcp, with one of the optional fields. `tools` and `answer` are taken once they are in the record.
 * `after` asks for the calls with a higher number, which is why a runner gets none of them twice.
 */
export interface McpMessage {
  process: string;
  tools?: McpTool[];
  answer?: McpAnswer;
  after?: number;
}

/** `calls` is absent if the operator has nothing to say yet, and the message is to be sent again. */
export interface McpReply {
  calls?: McpCall[];
}

export type McpFact =
  /** `tools` is a list of McpTool as JSON text, so that any key of a schema survives storage. */
  | ({ type: 'McpServerReady'; call: number; tools: string } & TaskId)
  /** Ends a call that went to a server. */
  | ({ type: 'McpCallAnswered' } & McpAnswer & TaskId);

/** Opens the task of a server, which takes the next number among its agent's calls. */
export type McpDecision = { type: 'McpServerDue'; call: number; tool: string } & TaskId;
