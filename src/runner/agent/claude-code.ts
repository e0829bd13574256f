import { z } from 'zod';
import type { AgentSpec } from '../../protocol/agent.ts';
import {
  type Adapter,
  type Happening,
  MCP_SERVER,
  ownNames,
  PLACEHOLDER_KEY,
  SILENCE_MS,
  TOOL_TIMEOUT_SECS,
  toolUse,
} from './adapter.ts';
import { suitsTool } from './schemas.ts';

const TOOLS = { shell: ['Bash'], read: ['Read', 'Glob', 'Grep'], edit: ['Edit', 'Write'] };

/** With `--json-schema` the model gives its verdict to this tool, which has it mend one that does not fit. */
const VERDICT_TOOL = 'StructuredOutput';
const ROUNDED = 'The verdict has a number that Claude Code may have rounded. Make that field a string in outputSchema.';
/** The window that Claude Code assumes for a Claude model behind a gateway. */
const USUAL_WINDOW = 200_000;

const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  name: z.string().default(''),
  input: z.unknown().optional(),
});

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('assistant'), message: z.object({ content: z.array(block) }) }),
  z.object({ type: z.literal('system'), subtype: z.literal('api_retry'), error_status: z.number().nullish() }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().optional(),
    errors: z.array(z.string()).optional(),
    structured_output: z.unknown().optional(),
  }),
]);

function happeningsOf({ text, name, input }: z.infer<typeof block>): Happening[] {
  if (name === VERDICT_TOOL) return [{ kind: 'text', text: JSON.stringify(input ?? {}) }];
  return text ? [{ kind: 'text', text }] : toolUse(TOOLS, name, input);
}

const isExact = (value: unknown): boolean =>
  typeof value === 'object'
    ? Object.values(value ?? {}).every(isExact)
    : !Number.isInteger(value) || Number.isSafeInteger(value);

const resultOf = (verdict: unknown): Happening =>
  isExact(verdict) ? { kind: 'result', text: JSON.stringify(verdict) } : { kind: 'failure', text: ROUNDED };

function read(line: unknown): Happening[] {
  const { data } = event.safeParse(line);
  switch (data?.type) {
    case 'assistant':
      return data.message.content.flatMap(happeningsOf);
    case 'system':
      return [{ kind: 'notice', text: `Trying the model again (${data.error_status ?? 'no answer'}).` }];
    case 'result':
      if (data.subtype === 'error_max_structured_output_retries') return [{ kind: 'misfit' }];
      // An API error has the subtype "success".
      return data.is_error || data.subtype !== 'success'
        ? [{ kind: 'failure', text: data.result || data.errors?.join(' ') || data.subtype }]
        : [data.structured_output ? resultOf(data.structured_output) : { kind: 'result', text: data.result }];
    default:
      return [];
  }
}

/** A Claude model gets more than the usual window only by a suffix, which does not reach the provider. */
const nameOf = ({ model, contextTokens = 0 }: AgentSpec): string =>
  /claude-/i.test(model) && contextTokens > USUAL_WINDOW ? `${model}[1m]` : model;

const modelSettings = ({ effort, contextTokens, maxOutputTokens }: AgentSpec) => ({
  ...(effort && { CLAUDE_CODE_EFFORT_LEVEL: effort, CLAUDE_CODE_ALWAYS_ENABLE_EFFORT: '1' }),
  ...(maxOutputTokens && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutputTokens) }),
  // The first holds for names that Claude Code does not know, and the second for those that it does.
  ...(contextTokens && {
    CLAUDE_CODE_MAX_CONTEXT_TOKENS: String(contextTokens),
    CLAUDE_CODE_AUTO_COMPACT_WINDOW: String(contextTokens),
  }),
});

export const claudeCode: Adapter = {
  apis: ['anthropic-messages'],
  read,
  invoke({ spec, instructions, home, baseUrl, mcpUrl, conversation }) {
    const tools = ownNames(TOOLS, spec);
    const mcpServers = mcpUrl ? { [MCP_SERVER]: { type: 'http', url: mcpUrl } } : {};
    const schema = suitsTool(spec.outputSchema) ? [`--json-schema=${JSON.stringify(spec.outputSchema)}`] : [];
    const note = schema.length > 0 ? `\n\nGive that object to the ${VERDICT_TOOL} tool.` : '';
    return {
      argv: [
        ...['claude', '--print', `--model=${nameOf(spec)}`, '--output-format=stream-json', '--verbose'],
        ...['--setting-sources', '', '--disable-slash-commands'],
        ...(conversation ? [] : ['--no-session-persistence']),
        ...(conversation?.resume ? [`--resume=${conversation.resume}`] : []),
        ...['--strict-mcp-config', '--mcp-config', `${home}/mcp.json`],
        ...['--permission-mode=dontAsk', '--tools', tools.join(',')],
        ...['--allowedTools', [...tools, `mcp__${MCP_SERVER}`].join(',')],
        // A resumed conversation would otherwise keep the instructions that it began with.
        ...['--append-system-prompt-file', `${home}/instructions.md`, '--system-prompt-snapshot=off'],
        ...schema,
      ],
      files: { 'mcp.json': JSON.stringify({ mcpServers }), 'instructions.md': instructions + note },
      env: {
        ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
        ANTHROPIC_BASE_URL: baseUrl,
        CLAUDE_CONFIG_DIR: home,
        ...modelSettings(spec),
        CLAUDE_CODE_MAX_RETRIES: '4',
        // The runner holds a request for as long as the provider is busy.
        API_TIMEOUT_MS: String(2 ** 31 - 1),
        API_FORCE_IDLE_TIMEOUT: '0',
        CLAUDE_ENABLE_BYTE_WATCHDOG: '0',
        CLAUDE_STREAM_IDLE_TIMEOUT_MS: String(SILENCE_MS),
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
        CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        ENABLE_TOOL_SEARCH: 'false',
        MCP_CONNECTION_NONBLOCKING: 'false',
        MCP_CONNECT_TIMEOUT_MS: '120000',
        MCP_TIMEOUT: '120000',
        MCP_TOOL_TIMEOUT: String(TOOL_TIMEOUT_SECS * 1000),
        CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: '0',
      },
    };
  },
};
