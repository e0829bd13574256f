import type { AgentSpec } from '../../protocol/agent.ts';

/** The name under which harnesses know the runner's MCP server. */
export const MCP_SERVER = 'sluice';
/** Harnesses insist on a key. The gateway has the real one. */
export const PLACEHOLDER_KEY = 'held-by-the-gateway';
/** The step's watchdog is what limits a capsule, so a harness has to wait longer than any. */
export const TOOL_TIMEOUT_SECS = 7 * 24 * 3600;
/** Longer than the gateway lets a stream be silent, so that its limit is the only one. */
export const SILENCE_MS = 660_000;

export interface Setting {
  spec: AgentSpec;
  /** The step's, with the request for a verdict. */
  instructions: string;
  /** A folder for the harness's own files. It holds nothing but a conversation to resume. */
  home: string;
  cwd: string;
  /** Up to, but without, `/v1`. */
  baseUrl: string;
  /** Absent when there are no tools to serve. */
  mcpUrl?: string;
  /** Present when the conversation is kept. `resume` names the one to go on with, whose files are in `home`. */
  conversation?: { folder: string; resume?: string };
}

/** A program that has to succeed before the harness starts. It gets the same variables and folder. */
export interface Preparation {
  argv: string[];
  /** Ends the sentence "It could not …". */
  purpose: string;
  /** Files to make of its stdout, by their names in `home`. */
  files?(stdout: string): Record<string, string>;
}

export interface Invocation {
  before?: Preparation;
  argv: string[];
  env: Record<string, string>;
  /** An empty, read-only folder to make and start in, in place of the step's. */
  startIn?: string;
  /** By their names in `home`. */
  files?: Record<string, string>;
}

/** What a harness's event means. Calls of the runner's own tools are not among these: it sees them itself. */
export type Happening =
  | { kind: 'turn' }
  | { kind: 'text'; text: string }
  | { kind: 'tool'; tool: string; detail: unknown }
  | { kind: 'notice'; text: string }
  /** Without `text`, the final message is the last one. */
  | { kind: 'result'; text?: string }
  /** The harness has given up on a verdict that fits the schema. The last one that the model tried is the result. */
  | { kind: 'misfit' }
  | { kind: 'failure'; text: string };

export interface Adapter {
  /** The APIs that the harness speaks. Default: all. */
  apis?: AgentSpec['api'][];
  invoke(setting: Setting): Invocation;
  /** Reads one JSON line of stdout. Without this, stdout is the final message. */
  read?(event: unknown): Happening[];
  /** The harness cannot be relied on for `read` and `edit` without a shell, so the runner serves them. */
  lacksFileTools?: boolean;
  /** Tools that it cannot be told to leave out, which are taken out of its requests. */
  withheld?(spec: AgentSpec): string[];
}

/** A harness's own tools, by the names that steps declare. */
export type ToolNames = Record<string, string[]>;

export const ownNames = (names: ToolNames, { builtIns }: AgentSpec): string[] =>
  builtIns.flatMap((declared) => names[declared] ?? []);

export function toolUse(names: ToolNames, own: string, detail: unknown): Happening[] {
  const tool = Object.keys(names).find((declared) => names[declared]?.includes(own));
  return tool ? [{ kind: 'tool', tool, detail }] : [];
}
