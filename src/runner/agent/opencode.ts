import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { AgentSpec } from '../../protocol/agent.ts';
import {
  type Adapter,
  type Happening,
  type Invocation,
  MCP_SERVER,
  ownNames,
  PLACEHOLDER_KEY,
  type Setting,
  TOOL_TIMEOUT_SECS,
  toolUse,
} from './adapter.ts';

const TOOLS = { shell: ['bash'], read: ['read', 'glob', 'grep'], edit: ['edit', 'write', 'apply_patch'] };

const PACKAGES = {
  'anthropic-messages': '@ai-sdk/anthropic',
  'openai-responses': '@ai-sdk/openai',
  'openai-chat': '@ai-sdk/openai-compatible',
};

const OFF = [
  'AUTOUPDATE',
  'MODELS_FETCH',
  'LSP_DOWNLOAD',
  'DEFAULT_PLUGINS',
  'CLAUDE_CODE',
  'PROJECT_CONFIG',
  'EXTERNAL_SKILLS',
];

const PROJECT_CONFIG = ['.opencode', 'opencode.json', 'opencode.jsonc'];

/** For the shells that OpenCode starts, but not for a script that starts OpenCode. */
const ENTER = '[ -z "$OPENCODE_PID" ] || [ "$PWD" != "$SLUICE_OUTSIDE" ] || cd "$SLUICE_PROJECT"\n';

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step_start') }),
  z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal('tool_use'),
    part: z.object({ tool: z.string(), state: z.object({ input: z.unknown().optional() }) }),
  }),
  z.object({ type: z.literal('step_finish'), part: z.object({ reason: z.string() }) }),
  z.object({
    type: z.literal('error'),
    error: z.object({ name: z.string(), data: z.object({ message: z.string().optional() }).optional() }),
  }),
]);

function read(line: unknown): Happening[] {
  const { data } = event.safeParse(line);
  switch (data?.type) {
    case 'step_start':
      return [{ kind: 'turn' }];
    case 'text':
      return [{ kind: 'text', text: data.part.text }];
    case 'tool_use':
      return toolUse(TOOLS, data.part.tool, data.part.state.input);
    case 'step_finish':
      return data.part.reason === 'stop' ? [{ kind: 'result' }] : [];
    case 'error':
      return [{ kind: 'failure', text: data.error.data?.message ?? data.error.name }];
    default:
      return [];
  }
}

/** OpenCode knows how each Claude model takes an effort, if it does at all. Other models get their API's own field. */
function variantOf({ api, model, effort }: AgentSpec) {
  if (api !== 'anthropic-messages') return { reasoningEffort: effort };
  return /claude-/i.test(model) ? {} : { effort };
}

function modelOf(spec: AgentSpec) {
  // To OpenCode, 0 is an unknown limit.
  const { effort, contextTokens: context = 0, maxOutputTokens: output = 0 } = spec;
  return { limit: { context, output }, ...(effort && { reasoning: true, variants: { [effort]: variantOf(spec) } }) };
}

function configOf({ spec, home, baseUrl, mcpUrl }: Setting) {
  // The gateway watches for spirals. OpenCode's own guard would end the attempt at three equal calls in one answer.
  const allowed = [...ownNames(TOOLS, spec), `${MCP_SERVER}_*`, 'external_directory', 'doom_loop'];
  // The runner holds a request for as long as the provider is busy, and the gateway ends a silent stream.
  const options = { baseURL: `${baseUrl}/v1`, apiKey: PLACEHOLDER_KEY, headerTimeout: false, chunkTimeout: false };
  const server = { type: 'remote', url: mcpUrl, oauth: false, timeout: TOOL_TIMEOUT_SECS * 1000 };
  return {
    share: 'disabled',
    autoupdate: false,
    snapshot: false,
    // Formatters and language servers would run programs that the repository names.
    formatter: false,
    lsp: false,
    // A file, because OpenCode expands {env:…} and {file:…} in its configuration.
    instructions: [`${home}/instructions.md`],
    enabled_providers: ['gateway'],
    provider: { gateway: { npm: PACKAGES[spec.api], options, models: { [spec.model]: modelOf(spec) } } },
    mcp: mcpUrl ? { [MCP_SERVER]: server } : {},
    permission: { '*': 'deny', ...Object.fromEntries(allowed.map((name) => [name, 'allow'])) },
  };
}

function invoke(setting: Setting): Invocation {
  const { spec, home, conversation } = setting;
  const takeIn = {
    argv: ['opencode', 'import', '--pure', `${home}/session.json`],
    purpose: 'take in the conversation',
  };
  return {
    before: conversation?.resume ? takeIn : undefined,
    // Without a title it would ask a model for one.
    argv: [
      ...['opencode', 'run', '--pure', '--format=json', '--title=step', `--model=gateway/${spec.model}`],
      ...(spec.effort ? [`--variant=${spec.effort}`] : []),
      ...(conversation?.resume ? [`--session=${conversation.resume}`] : []),
    ],
    files: { 'instructions.md': setting.instructions },
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configOf(setting)),
      ...(spec.maxOutputTokens && { OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX: String(spec.maxOutputTokens) }),
      ...Object.fromEntries(OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      ...Object.fromEntries(['CONFIG', 'DATA', 'STATE'].map((name) => [`XDG_${name}_HOME`, `${home}/${name}`])),
    },
  };
}

function hasProjectConfig(folder: string): boolean {
  if (PROJECT_CONFIG.some((name) => existsSync(join(folder, name)))) return true;
  return dirname(folder) !== folder && hasProjectConfig(dirname(folder));
}

/** OpenCode runs the plugins of the project that it starts in, whatever it is told. So it starts somewhere else. */
function invokeFromOutside(setting: Setting): Invocation {
  const { cwd, home } = setting;
  const startIn = `${home}/outside`;
  const note = `The project is in ${cwd}, not in the working directory. Give every tool absolute paths below ${cwd}.`;
  const { env, files, ...rest } = invoke({ ...setting, instructions: `${setting.instructions}\n\n${note}` });
  return {
    ...rest,
    startIn,
    files: { ...files, 'enter.sh': ENTER },
    env: { ...env, BASH_ENV: `${home}/enter.sh`, SLUICE_OUTSIDE: startIn, SLUICE_PROJECT: cwd },
  };
}

export const opencode: Adapter = {
  read,
  invoke: (setting) => (hasProjectConfig(realpathSync(setting.cwd)) ? invokeFromOutside(setting) : invoke(setting)),
};
