import { LIMITS } from '../api/limits.ts';

/**
 * An agent's ways out of its Pod, on the runner's channel and with its token. `GATEWAY_PREFIX/v1/...` takes a
 * provider's own requests, with the runner's process secret in PROCESS_HEADER. The harness itself talks to the runner
 * on loopback, and so holds neither.
 */
export const GATEWAY_PREFIX = '/gateway';
export const PROCESS_HEADER = 'x-sluice-process';

/** A capsule, or a tool of an MCP server, as the model sees it. */
export interface ToolOffer {
  name: string;
  description: string;
  /** JSON Schema. */
  inputSchema: object;
}

export interface AgentSpec {
  harness: string;
  /** For a harness that the installer added. */
  command?: string[];
  model: string;
  api: 'anthropic-messages' | 'openai-responses' | 'openai-chat';
  contextTokens?: number;
  maxOutputTokens?: number;
  effort?: 'low' | 'medium' | 'high';
  prompt: string;
  instructions: string;
  /** Without a `checkout`, they are those of the repository that the step works in. */
  repositoryInstructions?: { checkout?: string; maxBytes: number };
  /** Some of `shell`, `read`, `edit` and `post_experience`. */
  builtIns: string[];
  capsules: ToolOffer[];
  outputSchema?: object;
  /** A diagnosis: `output` is to be the final message, without a code fence, as a JSON string. */
  rawOutput?: boolean;
}

/** What a tool gets, where the call's `arguments` show a secret of the agent's as `***`. No route serves it. */
export interface RealCall {
  arguments: Record<string, unknown>;
  /** Only those that these arguments contain, so that the tool's Pod learns nothing more from them. */
  secrets: string[];
}

/** To RUNNER_PATHS.tool. It is repeated, with the same `id`, for as long as the answer is `pending`. */
export interface ToolCall {
  process: string;
  id: string;
  tool: string;
  arguments: Record<string, unknown>;
  real?: RealCall;
}

export interface Answer {
  isError: boolean;
  text: string;
}

export type ToolAnswer = { pending: true } | Answer;

/** A model pays for every character of an answer, hence the cap. */
export function cutAnswer(text: string): string {
  const more = text.length - LIMITS.toolAnswerChars;
  return more > 0 ? `${text.slice(0, -more).toWellFormed()}\n[${more} more characters]` : text;
}

export interface AgentSummary {
  ms: number;
  /** How often it used each tool, built in or not. */
  toolCalls: Record<string, number>;
}

export interface Experience {
  text: string;
  run: string;
  workflow?: string;
  step: string;
  /** ISO 8601. */
  at: string;
}
