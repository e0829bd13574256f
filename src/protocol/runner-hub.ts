import type { RunIdentity } from '../api/pinned.ts';
import type { Answer, ToolCall } from './agent.ts';
import type { AttemptId } from './ids.ts';
import type { McpMessage, McpReply } from './mcp.ts';
import type { Result } from './result.ts';
import type { Command, Order, Poll, Receipt, Report } from './runner.ts';
import type { Grant } from './usage.ts';

/** Whom a runner's token names. */
export interface Caller {
  run: RunIdentity;
  worker: string;
}

/** `mayOffer` says that the process has proved to be in the Pod, and so may be bound to an attempt. */
export type Asking = Pick<Poll, 'process' | 'started' | 'probed' | 'silentPorts' | 'awaitsNetwork'> & {
  mayOffer: boolean;
};

export type Ended = Omit<Report, 'chunks'>;

/** The Pod has no attempt, and will get none. */
export class Dismissed extends Error {}

/** The leader's side of the runners' channel. Each call waits until `signal` aborts at most, or throws Dismissed. */
export interface Hub {
  poll(caller: Caller, poll: Asking, signal: AbortSignal): Promise<Order>;
  /** The running attempt that is bound to this process. */
  attemptOf(caller: Caller, process: string, signal: AbortSignal): Promise<AttemptId>;
  /** That attempt's command. Undefined if it is being stopped. */
  commandOf(caller: Caller, process: string, signal: AbortSignal): Promise<Command | undefined>;
  /** What that attempt may ask of a model. Undefined if it is no agent's, or is being stopped. */
  grantOf(caller: Caller, process: string, signal: AbortSignal): Promise<Grant | undefined>;
  /** Has the reconciler look at these Runs' spending now. */
  spent(runs: RunIdentity[]): void;
  /** A call's result, or an MCP server's answer, once it is in the record; undefined while it still runs. */
  call(caller: Caller, call: ToolCall, signal: AbortSignal): Promise<Result | Answer | undefined>;
  /** For the runner of an MCP server. */
  serve(caller: Caller, message: McpMessage, signal: AbortSignal): Promise<McpReply>;
  /** Resolves once the result is in the record. */
  report(caller: Caller, report: Ended, signal: AbortSignal): Promise<Receipt>;
}
