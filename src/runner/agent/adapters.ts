import type { AgentSpec } from '../../protocol/agent.ts';
import { type Adapter, PLACEHOLDER_KEY } from './adapter.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { opencode } from './opencode.ts';

const BUILT_IN = new Map([
  ['claude-code', claudeCode],
  ['codex', codex],
  ['opencode', opencode],
]);

/** A harness that the installer added. docs/reference/harnesses.md has its contract. */
const ownCommand = (argv: string[]): Adapter => ({
  invoke: ({ spec, instructions, baseUrl, mcpUrl = '', conversation }) => ({
    argv,
    env: {
      SLUICE_MODEL: spec.model,
      SLUICE_MODEL_API: spec.api,
      SLUICE_MODEL_URL: baseUrl,
      SLUICE_MODEL_KEY: PLACEHOLDER_KEY,
      SLUICE_EFFORT: spec.effort ?? '',
      SLUICE_CONTEXT_TOKENS: String(spec.contextTokens ?? ''),
      SLUICE_MAX_OUTPUT_TOKENS: String(spec.maxOutputTokens ?? ''),
      SLUICE_INSTRUCTIONS: instructions,
      SLUICE_OUTPUT_SCHEMA: spec.outputSchema ? JSON.stringify(spec.outputSchema) : '',
      SLUICE_TOOLS: spec.builtIns.join(','),
      SLUICE_MCP_URL: mcpUrl,
      SLUICE_CONVERSATION: conversation?.folder ?? '',
    },
  }),
});

export function adapterFor({ harness, command, api }: AgentSpec): Adapter {
  const adapter = command ? ownCommand(command) : BUILT_IN.get(harness);
  if (!adapter) throw new Error(`there is no harness ${JSON.stringify(harness)}`);
  if (adapter.apis && !adapter.apis.includes(api))
    throw new Error(`${harness} speaks ${adapter.apis.join(', ')}, but the model's provider speaks ${api}`);
  return adapter;
}
