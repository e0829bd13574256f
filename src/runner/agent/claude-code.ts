import { z } from 'zod';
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

const TOOLS = { shell: ['Bash'], read: ['Read', 'Glob', 'Grep'], edit: ['Edit', 'Write'] };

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
  }),
]);

function read(line: unknown): Happening[] {
  const { data } = event.safeParse(line);
  switch (data?.type) {
    case 'assistant':
      return data.message.content.flatMap(({ text, name, input }) =>
        text ? [{ kind: 'text', text }] : toolUse(TOOLS, name, input),
      );
    case 'system':
      return [{ kind: 'notice', text: `Trying the model again (${data.error_status ?? 'no answer'}).` }];
    case 'result':
      // An API error has the subtype "success".
      return data.is_error || data.subtype !== 'success'
        ? [{ kind: 'failure', text: data.result || data.errors?.join(' ') || data.subtype }]
        : [{ kind: 'result', text: data.result }];
    default:
      return [];
  }
}

export const claudeCode: Adapter = {
  apis: ['anthropic-messages'],
  read,
  invoke({ spec, instructions, home, baseUrl, mcpUrl, conversation }) {
    const tools = ownNames(TOOLS, spec);
    const mcpServers = mcpUrl ? { [MCP_SERVER]: { type: 'http', url: mcpUrl } } : {};
    return {
      argv: [
        ...['claude', '--print', `--model=${spec.model}`, '--output-format=stream-json', '--verbose'],
        ...['--setting-sources', '', '--disable-slash-commands'],
        ...(conversation ? [] : ['--no-session-persistence']),
        ...(conversation?.resume ? [`--resume=${conversation.resume}`] : []),
        ...['--strict-mcp-config', '--mcp-config', `${home}/mcp.json`],
        ...['--permission-mode=dontAsk', '--tools', tools.join(',')],
        ...['--allowedTools', [...tools, `mcp__${MCP_SERVER}`].join(',')],
        ...['--append-system-prompt-file', `${home}/instructions.md`],
      ],
      files: { 'mcp.json': JSON.stringify({ mcpServers }), 'instructions.md': instructions },
      env: {
        ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
        ANTHROPIC_BASE_URL: baseUrl,
        CLAUDE_CONFIG_DIR: home,
        CLAUDE_CODE_MAX_RETRIES: '4',
        // The runner holds a request for as long as the provider is busy.
        API_TIMEOUT_MS: String(2 ** 31 - 1),
        API_FORCE_IDLE_TIMEOUT: '0',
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
