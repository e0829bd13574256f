import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { DIALECTS } from '../../../src/server/gateway/dialects.ts';
import { estimateOf, NO_TOKENS } from '../../../src/server/gateway/meter.ts';
import { relay } from '../../../src/server/gateway/relay.ts';
import { prepare } from '../../../src/server/gateway/request.ts';
import { PROVIDER_KEY, script, startModelServer } from '../../support/model-server/index.ts';

const models = await startModelServer();
afterAll(models.close);

const APIS = Object.keys(DIALECTS);
const usage = { input: 100, cacheRead: 2000, cacheWrite: 300, output: 40 };

/** Relays one call to the scripted server. `passed` is what the client got before the outcome was known. */
async function call(api, turn, { stream = true, key = PROVIDER_KEY, baseUrl = models.url, hangUp = false } = {}) {
  const { id, marker } = script([turn]);
  const dialect = DIALECTS[api];
  const request = prepare({ model: 'm', stream, metadata: marker }, dialect, { name: 'm', maxOutputTokens: 500 });
  const outcome = Promise.withResolvers();
  const server = createServer(async ({ headers }, response) => {
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    const exchange = { dialect, key, request, query: '', headers, response, signal: gone.signal };
    outcome.resolve(await relay({ ...exchange, provider: { name: 'p', baseUrl } }));
    response.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  const headers = { cookie: 'a=b', 'x-api-key': 'own', authorization: 'Bearer own', 'anthropic-version': '1' };
  const answer = await fetch(`http://127.0.0.1:${server.address().port}`, { headers });
  const reader = hangUp && answer.body.getReader();
  const passed = reader ? await reader.read().then(() => reader.cancel()) : await answer.text();
  return { ...(await outcome.promise), passed, request, received: models.requestsOf(id)[0] };
}

test.each(APIS)('%s: a stream is metered, and its end held back', async (api) => {
  const { tokens, status, passed, rest, received } = await call(api, { text: 'héllo wörld', usage });
  expect({ tokens, status }).toEqual({ tokens: usage, status: 200 });
  expect(passed).toContain('wörld');
  const end = /message_stop|response\.completed|\[DONE\]/;
  expect(passed).not.toMatch(end);
  expect(rest).toMatch(end);
  expect(received.key).toBe(PROVIDER_KEY);
  expect(JSON.stringify(received.headers)).not.toMatch(/cookie|own/);
});

test.each(APIS)('%s: a whole answer is metered before any of it passes', async (api) => {
  const { tokens, passed, rest } = await call(api, { text: 'hello', usage }, { stream: false });
  expect({ tokens, passed }).toEqual({ tokens: usage, passed: '' });
  expect(rest).toContain('hello');
});

test.each(APIS.flatMap((api) => ['break', 'hang'].map((midway) => [api, midway])))(
  '%s: a stream that is cut short (%s) is charged all the output that it was allowed',
  async (api, midway) => {
    const { tokens, rest, request } = await call(api, { usage, midway }, { hangUp: midway === 'hang' });
    expect(tokens).toEqual(api === 'anthropic-messages' ? { ...usage, output: 500 } : estimateOf(request));
    expect(rest.statusCode).toBe(502);
  },
);

test("a provider's error is free, and never holds the key", async () => {
  const limited = await call(APIS[0], { error: { status: 429, message: 'KEY is too busy' } });
  expect(limited).toMatchObject({ status: 429, tokens: NO_TOKENS, rest: expect.stringContaining('[key] is too busy') });
  const refused = await call(APIS[1], {}, { key: 'wrong-key' });
  expect(refused).toMatchObject({ status: 401, tokens: NO_TOKENS });
  expect(refused.rest.message).toBe('The provider "p" refused the key in the catalogue.');
});

test('a provider that cannot be reached is free', async () => {
  const closed = await startModelServer();
  closed.close();
  const { status, tokens, rest } = await call(APIS[0], {}, { baseUrl: closed.url });
  expect([status, tokens, rest.message]).toEqual([0, NO_TOKENS, 'The provider "p" cannot be reached (ECONNREFUSED).']);
});

test('a base URL may end in /v1', async () => {
  expect((await call(APIS[2], {}, { baseUrl: `${models.url}/v1/` })).status).toBe(200);
});

const OVERLOADED = { status: 529, type: 'overloaded_error', message: 'Overloaded' };

test.each(APIS)('%s: an overload event before any content is a free HTTP error', async (api) => {
  const outcome = await call(api, { usage, error: { ...OVERLOADED, inStream: 'before' } });
  expect(outcome).toMatchObject({ status: 529, tokens: NO_TOKENS, passed: '', fault: { kind: 'busy' } });
  expect([outcome.rest.statusCode, outcome.rest.message]).toEqual([529, expect.stringContaining('Overloaded')]);
});

test.each(APIS)('%s: an error event after content is passed on, and charged an estimate', async (api) => {
  const { passed, rest, ...outcome } = await call(api, {
    text: 'héllo wörld',
    error: { ...OVERLOADED, inStream: 'after' },
  });
  expect(outcome).toMatchObject({ status: 200, tokens: { output: 500 }, fault: undefined });
  expect([passed, rest]).toEqual([expect.stringContaining('wörld'), expect.stringContaining('overloaded_error')]);
});

test.each(APIS)('%s: an early error event that no wait cures stays an event, and is free', async (api) => {
  const outcome = await call(api, { error: { status: 400, code: 'context_length_exceeded', inStream: 'before' } });
  expect(outcome).toMatchObject({ status: 400, tokens: NO_TOKENS, fault: { kind: 'refused' } });
  expect(outcome.rest).toMatch(/(message_start|response\.created|"role").*context_length_exceeded/s);
});

test.each([
  [{ code: 'insufficient_quota' }, 402, 'credit or quota is used up'],
  [{ code: 'insufficient_quota', inStream: 'before' }, 402, 'credit or quota is used up'],
  [{ message: 'Request too large for m on tokens per min' }, 413, 'rate limit below this one request'],
])('the 429 %j becomes a %i, which no harness repeats', async (error, statusCode, message) => {
  const { status, rest } = await call(APIS[1], { error: { status: 429, ...error } });
  expect([status, rest.statusCode, rest.message]).toEqual([429, statusCode, expect.stringContaining(message)]);
});

test.each([
  ['ollama', 'Run ollama serve. Run ollama serve.'],
  ['e', 'Run e serve. Run e serve.'],
  [PROVIDER_KEY, 'Run [key] serve. Run [key] serve.'],
])('with the key %s, an answer that holds it says "%s"', async (key, expected) => {
  using local = await startModelServer({ key });
  const turn = { text: `Run ${key} serve. Run ${key} serve.` };
  const { rest } = await call(APIS[2], turn, { key, baseUrl: local.url, stream: false });
  expect(JSON.parse(rest).choices[0].message.content).toBe(expected);
});

test('a short key is still hidden in an error', async () => {
  using local = await startModelServer({ key: 'sk-1234' });
  const turn = { error: { status: 400, message: 'Not with KEY.' } };
  expect((await call(APIS[2], turn, { key: 'sk-1234', baseUrl: local.url })).rest).toContain('Not with [key].');
});

test.each(APIS)('%s: an answer is cut when it has used all its output', async (api) => {
  expect((await call(api, { usage: { output: 500 } })).isCut).toBe(true);
  expect((await call(api, { usage: { output: 499 } })).isCut).toBe(false);
  expect((await call(api, { midway: 'break' })).isCut).toBe(false);
});
