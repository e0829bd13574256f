import { createParser } from 'eventsource-parser';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { totalOf } from '../../src/protocol/usage.ts';
import { openRecord } from '../../src/record/index.ts';
import { startGateway } from '../record/gateway.ts';
import { WORDS } from './model.ts';
import { CONTEXT_TOKENS, startLlama } from './server.ts';

const SENTENCE = WORDS.join('');
const KEY = 'made-up-llama-server-key';
const AS_RUNNER = { headers: { 'x-sluice-waits': '0', 'x-sluice-reached': 'true' } };
const price = { input: 10, output: 100, cacheRead: 1 };
const PIXEL = 'data:image/png;base64,AAAA';

const APIS = [
  {
    api: 'anthropic-messages',
    path: '/v1/messages',
    asking: (content) => ({ messages: [{ role: 'user', content }], output_config: { effort: 'low' } }),
    image: { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
    textIn: (answer) => answer.content[0].text,
    pieceIn: (event) => event.delta?.text,
    last: 'message_stop',
  },
  {
    api: 'openai-responses',
    path: '/v1/responses',
    asking: (content) => ({ input: [{ role: 'user', content }], reasoning: { effort: 'low' } }),
    image: { type: 'input_image', image_url: PIXEL },
    textIn: (answer) => answer.output[0].content[0].text,
    pieceIn: (event) => event.delta,
    last: 'response.completed',
  },
  {
    api: 'openai-chat',
    path: '/v1/chat/completions',
    asking: (content) => ({ messages: [{ role: 'user', content }], reasoning_effort: 'low' }),
    image: { type: 'image_url', image_url: { url: PIXEL } },
    textIn: (answer) => answer.choices[0].message.content,
    pieceIn: (event) => event.choices?.[0]?.delta.content,
    last: '[DONE]',
  },
];

const record = openRecord(inject('mongoUri'));
let open: Awaited<ReturnType<typeof startLlama>>;
let locked: typeof open;
beforeAll(async () => {
  open = await startLlama();
  locked = await startLlama(['--api-key', KEY]);
});
afterAll(() => Promise.all([open?.stop(), locked?.stop(), record.close()]));

async function eventsOf(answer) {
  const events = [];
  const onEvent = ({ data }) => events.push(data === '[DONE]' ? { type: data } : JSON.parse(data));
  createParser({ onEvent }).feed(await answer.text());
  return events;
}

/** The server's own counts of the tokens that it has read, but for cached ones, and written. */
async function counters() {
  const text = await (await fetch(`${open.url}/metrics`)).text();
  const count = (name) => Number(new RegExp(`^llamacpp:${name}_total (\\d+)`, 'm').exec(text)[1]);
  return { input: count('prompt_tokens'), output: count('tokens_predicted') };
}

describe.each(APIS)('$api', ({ api, path, asking, image, textIn, pieceIn, last }) => {
  const gatewayTo = (server, options = {}) => startGateway(record, { api, baseUrl: server.url }, options);

  test('a stream and a whole answer pass without a key, and are charged what the server counted', async () => {
    const gateway = await gatewayTo(open, { model: { price } });
    const before = await counters();
    const events = await eventsOf(await gateway.post(path, { ...asking(api), stream: true }));
    expect(events.map(pieceIn).filter(Boolean)).toEqual(WORDS);
    expect(events.at(-1).type).toBe(last);
    expect(textIn(await (await gateway.post(path, asking(api))).json())).toBe(SENTENCE);

    const [after, [first, second]] = [await counters(), await gateway.calls()];
    expect([first.status, second.status]).toEqual([200, 200]);
    expect(first.tokens.input + second.tokens.input).toBe(after.input - before.input);
    expect(first.tokens.output + second.tokens.output).toBe(after.output - before.output);
    // The server keeps a prompt, and reads only its last token again.
    expect(second.tokens).toMatchObject({ input: 1, output: WORDS.length + 1 });
    expect(totalOf(second.tokens)).toBe(totalOf(first.tokens));
    expect(second.costUsd).toBeCloseTo((10 + second.tokens.cacheRead + 100 * second.tokens.output) / 1e6, 12);
  });

  test("the server keeps to the catalogue's maxOutputTokens, and the gateway says that it cut", async () => {
    const gateway = await gatewayTo(open, { model: { maxOutputTokens: 2 } });
    const answer = await gateway.post(path, asking('Go on.'));
    expect([textIn(await answer.json()), answer.headers.get('x-sluice-cut-at')]).toEqual(['Hello from', '2']);
    expect(await gateway.calls()).toMatchObject([{ tokens: { output: 2 } }]);
  });

  test('a spent budget stops the next call', async () => {
    const gateway = await gatewayTo(open, { runBudget: { tokens: 20 } });
    expect(textIn(await (await gateway.post(path, asking('One.'))).json())).toBe(SENTENCE);
    const before = await counters();
    expect((await gateway.post(path, asking('Two.'))).status).toBe(402);
    expect(await counters()).toEqual(before);
  });

  test.each([
    ['is longer than the context', 'x'.repeat(2 * CONTEXT_TOKENS), 400, 'exceeds the available context size'],
    ['has an image', [image], 500, 'image input is not supported'],
  ])('a request that %s is refused for free, and not waited for', async (_, content, status, message) => {
    const gateway = await gatewayTo(open);
    const answer = await gateway.post(path, { ...asking(content), stream: true }, AS_RUNNER);
    expect([answer.status, answer.headers.get('x-sluice-wait-ms')]).toEqual([400, null]);
    expect((await answer.json()).error.message).toContain(message);
    expect((await gateway.calls()).map((call) => [call.status, totalOf(call.tokens)])).toEqual([[status, 0]]);
  });

  test.each([
    [KEY, 200, SENTENCE],
    ['a-wrong-key', 401, 'refused the key in the catalogue'],
    [undefined, 401, 'give it a keySecret'],
  ])('a server that wants a key answers the key %s with %i', async (key, status, text) => {
    const answer = await (await gatewayTo(locked, { key })).post(path, asking('Who is there?'));
    expect([answer.status, await answer.text()]).toEqual([status, expect.stringContaining(text)]);
  });

  test('a server that restarts is worth a wait', async () => {
    const server = await startLlama();
    const gateway = await gatewayTo(server);
    await server.stop();
    const away = await gateway.post(path, asking('Hello?'), AS_RUNNER);
    expect([away.status, Number(away.headers.get('x-sluice-wait-ms')) > 0]).toEqual([502, true]);
    onTestFinished((await startLlama([], server.port)).stop);
    expect(textIn(await (await gateway.post(path, asking('Hello?'), AS_RUNNER)).json())).toBe(SENTENCE);
    expect(await gateway.calls()).toMatchObject([
      { status: 0, tokens: { output: 0 }, wait: { message: 'The provider "p" cannot be reached (ECONNREFUSED).' } },
      { status: 200 },
    ]);
  });
});

test.each(['max_tokens', 'max_completion_tokens'])(
  'the server honours the maxTokensField %s',
  async (maxTokensField) => {
    const { api, path, asking, textIn } = APIS[2];
    const provider = { api, baseUrl: open.url, path: '/chat/completions', maxTokensField };
    const gateway = await startGateway(record, provider);
    expect(textIn(await (await gateway.post(path, { ...asking('Be brief.'), max_tokens: 1 })).json())).toBe(WORDS[0]);
  },
);
