import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIALECTS } from '../../../src/server/gateway/dialects.ts';
import { prepare } from '../../../src/server/gateway/request.ts';

const [MESSAGES, RESPONSES, CHAT] = Object.keys(DIALECTS);
const model = { name: 'm', provider: 'p', harnesses: [], maxOutputTokens: 2000 };
const sent = (api, body, withoutTools = false, outputField = undefined) =>
  JSON.parse(prepare({ model: 'm', ...body }, DIALECTS[api], model, { withoutTools, outputField }).body.toString());

const own = { type: 'function', name: 'add' };
const search = { type: 'web_search' };

test.each([
  [MESSAGES, { max_tokens: 64_000 }, { max_tokens: 2000 }],
  [MESSAGES, { max_tokens: 5, mcp_servers: [{}], speed: 'fast', system: 's' }, { max_tokens: 5, system: 's' }],
  [MESSAGES, { thinking: { budget_tokens: 9000 } }, { max_tokens: 2000, thinking: { budget_tokens: 1999 } }],
  [MESSAGES, { max_tokens: 900, thinking: { budget_tokens: 9000 } }, { max_tokens: 900 }],
  [MESSAGES, { tools: [{ name: 'a' }, { type: 'web_search_20250305' }] }, { max_tokens: 2000, tools: [{ name: 'a' }] }],
  [
    MESSAGES,
    { context_management: { edits: [{ type: 'compact_20260112' }, { type: 'clear_thinking_20251015' }] } },
    { max_tokens: 2000, context_management: { edits: [{ type: 'clear_thinking_20251015' }] } },
  ],
  [RESPONSES, { tools: [search], tool_choice: 'required', service_tier: 'priority' }, { max_output_tokens: 2000 }],
  [
    RESPONSES,
    { tools: [{ type: 'namespace', tools: [own, search] }], input: [{ tools: [search, own] }] },
    { max_output_tokens: 2000, tools: [{ type: 'namespace', tools: [own] }], input: [{ tools: [own] }] },
  ],
  [CHAT, { max_tokens: 9000, max_completion_tokens: 9000, web_search_options: {} }, { max_completion_tokens: 2000 }],
  [CHAT, { max_tokens: -1, n: 1 }, { max_tokens: 2000 }],
  [
    CHAT,
    { stream: true, stream_options: { include_usage: false } },
    { max_tokens: 2000, stream: true, stream_options: { include_usage: true } },
  ],
])('%s: %j goes on as %j', (api, body, expected) => {
  expect(sent(api, body)).toEqual({ model: 'm', ...expected });
});

const link = 'https://files.example/a';

test.each([
  [CHAT, { model: 'other' }, 'only the model "m", not "other"'],
  [CHAT, { model: undefined }, 'only the model "m"'],
  [CHAT, { n: 2 }, '"n"'],
  [RESPONSES, { background: true }, '"background"'],
  [RESPONSES, { previous_response_id: 'resp_1' }, '"previous_response_id"'],
  [CHAT, { messages: [{ content: [{ image_url: { url: link } }] }] }, 'by address'],
  [RESPONSES, { input: [{ output: [{ file_url: link }] }] }, 'by address'],
  [MESSAGES, { messages: [{ content: [{ content: [{ source: { url: link } }] }] }] }, 'by address'],
])('%s: %j is refused', (api, body, message) => {
  expect(() => sent(api, body)).toThrow(message);
});

test('images as data, and addresses in the arguments of tools, pass', () => {
  const messages = [{ content: [{ image_url: { url: 'data:image/png;base64,AA' } }, { input: { image_url: link } }] }];
  expect(sent(CHAT, { messages }).messages).toEqual(messages);
});

test('a diagnosis has no tools', () => {
  const body = { tools: [own], tool_choice: 'auto', input: [{ tools: [own] }] };
  expect(sent(RESPONSES, body, true)).toEqual({ model: 'm', max_output_tokens: 2000, input: [{ tools: [] }] });
});

test('whatever the fields hold, the output is capped', async () => {
  const limits = ['max_tokens', 'max_output_tokens', 'max_completion_tokens'];
  const fields = [...limits, 'tools', 'thinking', 'messages', 'input', 'context_management'];
  const body = fc.dictionary(fc.constantFrom(...fields), fc.oneof(fc.integer(), fc.jsonValue()));
  const property = fc.property(fc.constantFrom(MESSAGES, RESPONSES, CHAT), body, (api, given) => {
    const request = sent(api, given);
    const [limit, ...others] = limits.flatMap((field) => request[field] ?? []);
    return others.length === 0 && limit >= 1 && limit <= 2000;
  });
  await fc.assert(property, { numRuns: 300 });
});

test.each([
  [MESSAGES, { output_config: { effort: 'high' }, thinking: { type: 'adaptive' } }],
  [MESSAGES, { messages: [{ role: 'system', content: [], output_config: { effort: 'low' } }] }],
  [RESPONSES, { reasoning: { effort: 'high', summary: 'auto' } }],
  [CHAT, { reasoning_effort: 'high' }],
])('%s: the effort in %j passes', (api, body) => {
  expect(sent(api, body)).toMatchObject(body);
});

test.each([
  [{ max_tokens: 70 }, 'max_completion_tokens', 70],
  [{}, 'max_completion_tokens', 2000],
  [{ max_completion_tokens: 9000 }, 'max_tokens', 2000],
])('the limit in %j goes to a provider that wants %s as %i', (body, field, limit) => {
  expect(sent(CHAT, body, false, field)).toEqual({ model: 'm', [field]: limit });
});

test('tools in an item of the input keep their settings, unless none is left', () => {
  const settings = { tool_choice: 'auto', parallel_tool_calls: false };
  const body = { input: [{ type: 'additional_tools', tools: [own] }], ...settings };
  expect(sent(RESPONSES, body)).toMatchObject(body);
  expect(Object.keys(sent(RESPONSES, body, true))).toEqual(['model', 'input', 'max_output_tokens']);
});

const adding = (tool) => ({ type: 'tool_addition', tool });
const defining = (definition) => adding({ type: 'tool_definition', definition });
const harmless = [defining({ name: 'add' }), adding({ type: 'tool_reference', name: 'add' })];
const providers = [
  defining({ type: 'web_fetch_20250910', name: 'web_fetch' }),
  defining({ type: 'mcp_toolset', mcp_server_name: 's' }),
  adding({ type: 'mcp_toolset_reference', server_name: 's' }),
];
const text = { type: 'text', text: 'Hello.' };

test.each([
  ['a message', (blocks) => ({ messages: [{ role: 'system', content: blocks }] })],
  ['a system block', (blocks) => ({ messages: [{ content: [{ type: 'mid_conv_system', content: blocks }] }] })],
  ['a compaction', (blocks) => ({ messages: [{ content: [{ type: 'compaction', tool_changes: blocks }] }] })],
  ['the system prompt', (blocks) => ({ system: blocks })],
])('%s can add only tools that the agent runs, and none to a diagnosis', (_, bodyWith) => {
  const body = bodyWith([text, ...providers, ...harmless]);
  expect(sent(MESSAGES, body)).toEqual({ model: 'm', max_tokens: 2000, ...bodyWith([text, ...harmless]) });
  expect(sent(MESSAGES, body, true)).toEqual({ model: 'm', max_tokens: 2000, ...bodyWith([text]) });
});

test("a message that held only the provider's tools goes, and a tool's input is never touched", () => {
  const call = { role: 'assistant', content: [{ type: 'tool_use', input: { content: providers } }] };
  expect(sent(MESSAGES, { messages: [call, { role: 'system', content: providers }] }).messages).toEqual([call]);
});
