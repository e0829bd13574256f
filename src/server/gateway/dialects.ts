import type { Provider } from '../../api/catalogue.ts';
import { type Dialect, openAiTokens } from './dialect.ts';
import { countOf, type Json, objectOf, objectsOf } from './json.ts';

const LEAST_THINKING = 1024;

const COMMON = ['model', 'stream', 'temperature', 'top_p', 'metadata'];
const OPENAI = [...COMMON, 'user', 'safety_identifier', 'prompt_cache_key', 'store'];

const given = (body: Json, fields: string[]) => fields.filter((field) => body[field]);

/** Thinking has to leave room for the answer. */
function thinkingWithin(thinking: unknown, maxOutput: number): unknown {
  if ((countOf(objectOf(thinking).budget_tokens) ?? 0) < maxOutput) return thinking;
  return maxOutput > LEAST_THINKING ? { ...objectOf(thinking), budget_tokens: maxOutput - 1 } : undefined;
}

/** Clearing is free. Compaction is a further call, which the usage leaves out. */
function freeEdits(management: unknown): Json | undefined {
  const edits = objectsOf(objectOf(management).edits).filter(({ type }) => String(type).startsWith('clear_'));
  return edits.length > 0 ? { edits } : undefined;
}

/** Blocks can bring tools too: in a message, in a system block within one, or in the summary of a compaction. */
function withKeptTools(parts: unknown, keepTools: (tools: unknown) => Json[]): unknown {
  if (!Array.isArray(parts)) return parts;
  return objectsOf(parts).flatMap((part) => {
    if (part.type === 'tool_addition') {
      const { type, definition } = objectOf(part.tool);
      // A reference is to one of the request's own tools, and goes only when they all do.
      const tool = type === 'tool_reference' ? {} : type === 'tool_definition' ? definition : { type: 'unknown' };
      return keepTools([tool]).length > 0 ? [part] : [];
    }
    const content = withKeptTools(part.content, keepTools);
    const isEmptied = objectsOf(part.content).length > 0 && objectsOf(content).length === 0;
    return isEmptied ? [] : [{ ...part, content, tool_changes: withKeptTools(part.tool_changes, keepTools) }];
  });
}

const messages: Dialect = {
  path: '/v1/messages',
  headers: ['anthropic-version', 'anthropic-beta', 'user-agent'],
  keyHeader: 'x-api-key',
  fields: [...COMMON, 'top_k', 'stop_sequences', 'output_config', 'output_format', 'cache_control'],
  refused: (body) => given(body, ['container']),
  outputFields: ['max_tokens'],
  isClientTool: ({ type }) => /^(custom|(bash|text_editor)_\d+)$/.test(String(type ?? 'custom')),
  adjust: (body, maxOutput, keepTools) => ({
    system: withKeptTools(body.system, keepTools),
    messages: withKeptTools(body.messages, keepTools),
    thinking: thinkingWithin(body.thinking, maxOutput),
    context_management: freeEdits(body.context_management),
  }),
  usageIn: (message) => message.usage ?? objectOf(message.message).usage,
  isOpening: ({ type }) => type === 'message_start' || type === 'ping',
  isEnding: ({ type }) => type === 'message_delta',
  tokensOf(usage) {
    const [input, output] = [countOf(usage.input_tokens), countOf(usage.output_tokens)];
    if (input === undefined || output === undefined) return undefined;
    const cacheRead = countOf(usage.cache_read_input_tokens) ?? 0;
    const cacheWrite = countOf(usage.cache_creation_input_tokens) ?? 0;
    const cacheWrite1h = Math.min(cacheWrite, countOf(objectOf(usage.cache_creation).ephemeral_1h_input_tokens) ?? 0);
    return { input, cacheRead, cacheWrite, output, ...(cacheWrite1h > 0 && { cacheWrite1h }) };
  },
};

const responses: Dialect = {
  path: '/v1/responses',
  headers: ['user-agent'],
  keyHeader: 'authorization',
  fields: [...OPENAI, 'instructions', 'reasoning', 'text', 'include', 'truncation'],
  refused: (body) => given(body, ['background', 'previous_response_id', 'conversation', 'prompt']),
  outputFields: ['max_output_tokens'],
  isClientTool: ({ type, execution }) =>
    ['function', 'custom', 'namespace', 'local_shell', 'apply_patch'].includes(String(type)) ||
    (type === 'tool_search' && execution === 'client'),
  // Items of the input can bring tools too.
  adjust: ({ input }, _maxOutput, keepTools) => ({
    input: Array.isArray(input)
      ? objectsOf(input).map((item) => (item.tools ? { ...item, tools: keepTools(item.tools) } : item))
      : input,
  }),
  usageIn: (message) => message.usage ?? objectOf(message.response).usage,
  isOpening: ({ type }) => /^(response\.(created|queued|in_progress|metadata)|keepalive)$/.test(String(type)),
  isEnding: ({ type }) => /^response\.(completed|incomplete|failed)$/.test(String(type)),
  tokensOf: (usage) => openAiTokens(usage, 'input_tokens', 'output_tokens'),
};

/** A stream's first chunk names the role, and may have the other fields empty. */
const isEmptyChoice = ({ delta, finish_reason }: Json): boolean =>
  !finish_reason &&
  Object.entries(objectOf(delta)).every(
    ([name, value]) => name === 'role' || !value || (Array.isArray(value) && value.length === 0),
  );

const chat: Dialect = {
  path: '/v1/chat/completions',
  headers: ['user-agent'],
  keyHeader: 'authorization',
  fields: [
    ...OPENAI,
    'messages',
    'stop',
    'seed',
    'response_format',
    'reasoning_effort',
    'verbosity',
    'frequency_penalty',
    'presence_penalty',
  ],
  refused: ({ n }) => ((n ?? 1) === 1 ? [] : ['n']),
  outputFields: ['max_tokens', 'max_completion_tokens'],
  isClientTool: ({ type }) => type === 'function' || type === 'custom',
  adjust: ({ stream }) => (stream ? { stream_options: { include_usage: true } } : {}),
  usageIn: (message) => message.usage,
  isOpening: ({ choices }) => Array.isArray(choices) && objectsOf(choices).every(isEmptyChoice),
  isEnding: ({ choices }) => objectsOf(choices).some((choice) => choice.finish_reason),
  tokensOf: (usage) => openAiTokens(usage, 'prompt_tokens', 'completion_tokens'),
};

export const DIALECTS: Record<Provider['api'], Dialect> = {
  'anthropic-messages': messages,
  'openai-responses': responses,
  'openai-chat': chat,
};
