import { stringify } from 'smol-toml';
import { z } from 'zod';
import type { AgentSpec } from '../../protocol/agent.ts';
import {
  type Adapter,
  type Happening,
  type Invocation,
  MCP_SERVER,
  PLACEHOLDER_KEY,
  type Setting,
  SILENCE_MS,
  TOOL_TIMEOUT_SECS,
} from './adapter.ts';
import { LIST_MODELS, modelCatalog } from './codex-models.ts';
import { suitsStrictFormat } from './schemas.ts';

const RESOURCE_TOOLS = ['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'];

const item = z.object({
  type: z.string(),
  text: z.string().default(''),
  message: z.string().default(''),
  command: z.string().optional(),
  changes: z.unknown().optional(),
});

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['item.started', 'item.completed']), item }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({ type: z.literal('turn.completed') }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
]);

function completed({ type, text, message, changes }: z.infer<typeof item>): Happening[] {
  if (type === 'agent_message') return [{ kind: 'text', text }];
  if (type === 'file_change') return [{ kind: 'tool', tool: 'edit', detail: changes }];
  return type === 'error' ? [{ kind: 'notice', text: message }] : [];
}

function read(line: unknown): Happening[] {
  const { data } = event.safeParse(line);
  switch (data?.type) {
    case 'item.started':
      return data.item.type === 'command_execution' ? [{ kind: 'tool', tool: 'shell', detail: data.item.command }] : [];
    case 'item.completed':
      return completed(data.item);
    case 'error':
      return [{ kind: 'notice', text: data.message }];
    case 'turn.completed':
      return [{ kind: 'result' }];
    case 'turn.failed':
      return [{ kind: 'failure', text: data.error.message }];
    default:
      return [];
  }
}

const server = (url: string) => ({
  url,
  required: true,
  startup_timeout_sec: 120,
  tool_timeout_sec: TOOL_TIMEOUT_SECS,
  default_tools_approval_mode: 'approve',
  omit_tools_from: ['deferred', 'code_mode'],
});

/** Codex's window is for the input alone. */
const inputTokensOf = ({ contextTokens, maxOutputTokens = 0 }: AgentSpec) =>
  contextTokens && contextTokens - maxOutputTokens;

/** Servers of other models may apply the format to every answer, which leaves no way to call a tool. */
const hasFormat = ({ model, outputSchema }: AgentSpec) => /^gpt-\d/.test(model) && suitsStrictFormat(outputSchema);

function configOf({ spec, instructions, home, cwd, baseUrl, mcpUrl }: Setting) {
  const { model, builtIns } = spec;
  const off = ['view_image', 'goals', 'sleep_tool', 'apps', 'plugins', 'hooks', 'image_generation', 'shell_snapshot'];
  return {
    model,
    model_catalog_json: `${home}/models.json`,
    model_context_window: inputTokensOf(spec),
    model_reasoning_effort: spec.effort,
    model_provider: 'gateway',
    model_providers: {
      gateway: {
        name: 'gateway',
        base_url: `${baseUrl}/v1`,
        env_key: 'SLUICE_MODEL_KEY',
        wire_api: 'responses',
        request_max_retries: 2,
        stream_max_retries: 2,
        stream_idle_timeout_ms: SILENCE_MS,
      },
    },
    developer_instructions: instructions,
    approval_policy: 'never',
    // The Pod is the sandbox. Codex's own cannot run commands in it, but does refuse patches.
    sandbox_mode: builtIns.includes('shell') || builtIns.includes('edit') ? 'danger-full-access' : 'read-only',
    // A login shell would reset the step's PATH.
    allow_login_shell: false,
    projects: { [cwd]: { trust_level: 'untrusted' } },
    project_doc_max_bytes: 0,
    skills: { include_instructions: false, bundled: { enabled: false } },
    check_for_update_on_startup: false,
    web_search: 'disabled',
    analytics: { enabled: false },
    feedback: { enabled: false },
    agents: { enabled: false },
    tools: { experimental_request_user_input: { enabled: false } },
    features: {
      ...Object.fromEntries(off.map((name) => [name, false])),
      model_catalog_lookup: false,
      unbounded_connection_retries: false,
      shell_tool: builtIns.includes('shell'),
    },
    mcp_servers: mcpUrl ? { [MCP_SERVER]: server(mcpUrl) } : {},
  };
}

function invoke(setting: Setting): Invocation {
  const { spec, home, conversation } = setting;
  const schema = hasFormat(spec) && { 'schema.json': JSON.stringify(spec.outputSchema) };
  return {
    before: {
      argv: LIST_MODELS,
      purpose: 'list the models that it knows',
      files: (listed) => ({ 'models.json': modelCatalog(listed, inputTokensOf(spec)) }),
    },
    argv: [
      ...['codex', 'exec', '--json', '--strict-config', '--skip-git-repo-check'],
      ...(schema ? [`--output-schema=${home}/schema.json`] : []),
      ...(conversation ? [] : ['--ephemeral']),
      ...(conversation?.resume ? ['resume', conversation.resume] : []),
      '-',
    ],
    files: { 'config.toml': stringify(configOf(setting)), ...schema },
    env: { CODEX_HOME: home, SLUICE_MODEL_KEY: PLACEHOLDER_KEY },
  };
}

export const codex: Adapter = {
  apis: ['openai-responses'],
  read,
  lacksFileTools: true,
  withheld: ({ builtIns }) => [...RESOURCE_TOOLS, ...(builtIns.includes('edit') ? [] : ['apply_patch'])],
  invoke,
};
