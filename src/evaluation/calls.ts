import { LIMITS } from '../api/limits.ts';
import { quote } from '../api/problem.ts';
import type { RunState, Task } from '../engine/state.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { resolveArguments } from '../validation/index.ts';
import { capsulesOf, serversOf } from '../workflow/tools.ts';
import { bounded, scriptInputs } from './inputs.ts';
import { serverInputs } from './mcp.ts';
import { EvaluationError, type Ports } from './ports.ts';
import { runRenderer } from './renderer.ts';

/** Checks a capsule call and renders its script, or renders an MCP server. A fault becomes the call's result. */
export async function renderCall(
  state: RunState,
  { step, from, call = 0, tool: asked }: Task,
  ports: Ports,
): Promise<Inputs> {
  const { workflow, args: shared } = state.start.pinned;
  const declared = (asked?.isServer ? serversOf : capsulesOf)(workflow, state.graph.node(step).step);
  const tool = declared.find(({ name }) => name === asked?.name);
  if (tool?.mcp) return bounded(await serverInputs(workflow, tool, runRenderer(state, ports, { from })));
  if (call > LIMITS.toolCalls) throw new EvaluationError(`A visit can make ${LIMITS.toolCalls} calls at most.`);
  if (!tool) throw new EvaluationError(`This step has no tool ${quote(asked?.name ?? '')}.`);
  const { errors, args } = resolveArguments({ steps: [], arguments: tool.arguments }, asked?.arguments);
  if (errors.length > 0)
    throw new EvaluationError(errors.map(({ path, message }) => `${path[2] ?? 'arguments'}: ${message}`).join('\n'));
  // The Workflow's values win, so that an agent cannot change what the script takes to be fixed.
  return bounded(await scriptInputs(workflow, tool, runRenderer(state, ports, { from, args: { ...args, ...shared } })));
}
