// The smallest harness: the prompt from stdin, the step's tools over MCP, and the final message to stdout.
// `mini-at-once=N` in the prompt makes it send every request N times at once.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

const { SLUICE_MODEL: model, SLUICE_MODEL_URL: url, SLUICE_INSTRUCTIONS: system, SLUICE_MCP_URL: mcpUrl } = process.env;
const prompt = await text(process.stdin);

async function post(address, headers, body) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  const answer = await fetch(address, { ...request, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${answer.status} ${await answer.text()}`);
  return answer.text();
}

async function mcp(method, params) {
  const headers = { accept: 'application/json, text/event-stream' };
  const answer = await post(mcpUrl, headers, { jsonrpc: '2.0', id: 1, method, params });
  const { result, error } = JSON.parse(/^data: (.+)$/m.exec(answer)?.[1] ?? answer);
  return result ?? { isError: true, content: [{ text: error.message }] };
}

async function use(name, input) {
  const { isError, content } = await mcp('tools/call', { name, arguments: input });
  return `${isError ? 'Error: ' : ''}${content.map((part) => part.text).join('')}`;
}

// Each gives a request, and reads an answer as the entries to remember, the tool calls and the text.
const APIS = {
  'anthropic-messages': {
    path: '/v1/messages',
    request: (messages, tools) => ({
      system,
      messages,
      max_tokens: 1000,
      tools: tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
    }),
    read: ({ content }) => ({
      entries: [{ role: 'assistant', content }],
      calls: content.filter(({ type }) => type === 'tool_use'),
      said: content.map((block) => block.text ?? '').join(''),
    }),
    result: (id, content) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] }),
  },
  'openai-responses': {
    path: '/v1/responses',
    request: (input, tools) => ({
      instructions: system,
      input,
      tools: tools.map(({ inputSchema, ...tool }) => ({ type: 'function', ...tool, parameters: inputSchema })),
    }),
    read: ({ output }) => ({
      entries: output,
      calls: output
        .filter(({ type }) => type === 'function_call')
        .map((call) => ({ id: call.call_id, name: call.name, input: JSON.parse(call.arguments) })),
      said: output.map(({ content }) => content?.[0].text ?? '').join(''),
    }),
    result: (id, output) => ({ type: 'function_call_output', call_id: id, output }),
  },
  'openai-chat': {
    path: '/v1/chat/completions',
    request: (messages, tools) => ({
      messages: [{ role: 'system', content: system }, ...messages],
      tools: tools.map(({ inputSchema, ...tool }) => ({
        type: 'function',
        function: { ...tool, parameters: inputSchema },
      })),
    }),
    read: ({ choices: [{ message }] }) => ({
      entries: [message],
      calls: (message.tool_calls ?? []).map(({ id, function: call }) => ({
        id,
        name: call.name,
        input: JSON.parse(call.arguments),
      })),
      said: message.content ?? '',
    }),
    result: (id, content) => ({ role: 'tool', tool_call_id: id, content }),
  },
};

const api = APIS[process.env.SLUICE_MODEL_API];
const key = process.env.SLUICE_MODEL_KEY;
const credentials = { 'x-api-key': key, authorization: `Bearer ${key}` };
const copies = { length: Number(/mini-at-once=(\d+)/.exec(prompt)?.[1] ?? 1) };

const kept = process.env.SLUICE_CONVERSATION && `${process.env.SLUICE_CONVERSATION}/history.json`;

async function converse() {
  const tools = mcpUrl ? (await mcp('tools/list', {})).tools : [];
  const history = [
    ...(kept && existsSync(kept) ? JSON.parse(readFileSync(kept)) : []),
    { role: 'user', content: prompt },
  ];
  for (;;) {
    const ask = () => post(url + api.path, credentials, { model, ...api.request(history, tools) });
    const [answer] = await Promise.all(Array.from(copies, ask));
    const { entries, calls, said } = api.read(JSON.parse(answer));
    history.push(...entries);
    if (kept) writeFileSync(kept, JSON.stringify(history));
    if (calls.length === 0) return said;
    for (const { id, name, input } of calls)
      history.push(api.result(id, mcpUrl ? await use(name, input) : 'No tools.'));
  }
}

try {
  process.stdout.write(await converse());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
