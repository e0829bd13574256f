import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../api/limits.ts';
import type { ArgumentValue } from '../api/pinned.ts';
import { type Problem, quote } from '../api/problem.ts';
import type { Tool } from '../api/tool.ts';
import type { RunState, Task } from '../engine/state.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { resolveArguments } from '../validation/index.ts';
import { capsulesOf, serversOf } from '../workflow/tools.ts';
import { bounded, scriptInputs } from './inputs.ts';
import { HIDDEN } from './masked.ts';
import { serverInputs } from './mcp.ts';
import { EvaluationError, type Ports } from './ports.ts';
import { runRenderer } from './renderer.ts';

const WITHHELD: Problem = { path: [], message: 'One is not accepted, and the cause could quote a masked value.' };

/** The real arguments are what is checked. A fault is told in the words that the masked ones give. */
function argumentsOf(tool: Tool, asked: Task['tool'], isShown: boolean): Record<string, ArgumentValue> {
  const resolve = (given: unknown) => resolveArguments({ steps: [], arguments: tool.arguments }, given);
  const masked = asked?.arguments ?? {};
  const real = asked?.real?.arguments ?? masked;
  const { errors, args } = resolve(real);
  if (errors.length > 0) {
    const shown = resolve(masked).errors;
    const told =
      real === masked
        ? errors
        : errors.map(({ path }) => shown.find((it) => isDeepStrictEqual(it.path, path)) ?? WITHHELD);
    throw new EvaluationError(told.map(({ path, message }) => `${path[2] ?? 'arguments'}: ${message}`).join('\n'));
  }
  if (!isShown) return args;
  const hidden = Object.keys(args).filter((name) => !isDeepStrictEqual(real[name], masked[name]));
  return { ...args, ...Object.fromEntries(hidden.map((name) => [name, (masked[name] ?? HIDDEN) as ArgumentValue])) };
}

/**
 * Checks a capsule call and renders its script, or renders an MCP server. A fault becomes the call's result.
 * `isShown` renders what the record shows, from the masked arguments.
 */
export async function renderCall(
  state: RunState,
  { step, from, call = 0, tool: asked }: Task,
  ports: Ports,
  isShown: boolean,
): Promise<Inputs> {
  const { workflow, args: shared } = state.start.pinned;
  const declared = (asked?.isServer ? serversOf : capsulesOf)(workflow, state.graph.node(step).step);
  const tool = declared.find(({ name }) => name === asked?.name);
  if (tool?.mcp) return bounded(await serverInputs(workflow, tool, runRenderer(state, ports, { from })));
  if (call > LIMITS.toolCalls) throw new EvaluationError(`A visit can make ${LIMITS.toolCalls} calls at most.`);
  if (!tool) throw new EvaluationError(`This step has no tool ${quote(asked?.name ?? '')}.`);
  const args = argumentsOf(tool, asked, isShown);
  // The Workflow's values win, so that an agent cannot change what the script takes to be fixed.
  return bounded(await scriptInputs(workflow, tool, runRenderer(state, ports, { from, args: { ...args, ...shared } })));
}
