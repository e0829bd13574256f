import type { Step } from '../api/step.ts';
import type { Tool } from '../api/tool.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import type { ToolOffer } from '../protocol/agent.ts';

/** The capsules and MCP servers that a step declares. */
export const toolsOf = ({ tools = [] }: WorkflowSpec, { agent }: Step): Tool[] =>
  tools.filter(({ name }) => agent?.tools?.includes(name));

export const capsulesOf = (workflow: WorkflowSpec, step: Step): Tool[] =>
  toolsOf(workflow, step).filter(({ mcp }) => !mcp);

export const serversOf = (workflow: WorkflowSpec, step: Step): Tool[] =>
  toolsOf(workflow, step).filter(({ mcp }) => mcp);

const JSON_TYPES = {
  str: { type: 'string' },
  enum: { type: 'string' },
  int: { type: 'integer' },
  bool: { type: 'boolean' },
  list: { type: 'array', items: { type: 'string' } },
};

export function offerOf({ name, description = '', arguments: declared = [] }: Tool): ToolOffer {
  const properties = declared.map((it) => [
    it.name,
    { ...JSON_TYPES[it.type ?? 'str'], description: it.description, enum: it.values, default: it.default },
  ]);
  const required = declared.filter((it) => it.required).map((it) => it.name);
  return {
    name,
    description,
    inputSchema: { type: 'object', properties: Object.fromEntries(properties), required, additionalProperties: false },
  };
}
