import { expect, test } from 'vitest';
import { catalogue } from '../../../src/api/catalogue.ts';
import { headersOf, outputFieldOf, urlOf } from '../../../src/server/gateway/address.ts';
import { DIALECTS } from '../../../src/server/gateway/dialects.ts';
import { Meter } from '../../../src/server/gateway/meter.ts';
import { costOf } from '../../../src/server/gateway/prices.ts';

const [MESSAGES, RESPONSES, CHAT] = Object.keys(DIALECTS);
const azure = '/openai/deployments/d/chat/completions?api-version=2024-10-21';

test.each([
  [MESSAGES, 'https://a.example/anthropic', undefined, '?beta=true', '/anthropic/v1/messages?beta=true'],
  [MESSAGES, 'https://a.example/', '/m?v=1', '?beta=true', '/m?v=1&beta=true'],
  [RESPONSES, 'https://a.example/openai/v1/', undefined, '', '/openai/v1/responses'],
  [CHAT, 'https://a.example', '/v1beta/openai/chat/completions', '', '/v1beta/openai/chat/completions'],
  [CHAT, 'https://a.example/v1', '/chat', '', '/v1/chat'],
  [CHAT, 'https://a.example', azure, '', azure],
  [CHAT, 'https://a.example', '//b.example/chat', '', '//b.example/chat'],
])('%s at %s with the path %s and the query "%s" is called at %s', (api, baseUrl, path, query, expected) => {
  expect(urlOf({ baseUrl, path }, DIALECTS[api], query).href).toBe(`https://a.example${expected}`);
});

test.each([
  [MESSAGES, undefined, 'k', { 'x-api-key': 'k' }],
  [MESSAGES, 'Authorization', 'k', { authorization: 'Bearer k' }],
  [CHAT, undefined, 'k', { authorization: 'Bearer k' }],
  [CHAT, 'api-key', 'k', { 'api-key': 'k' }],
  [CHAT, undefined, undefined, {}],
])('%s with the keyHeader %s and the key %s sends %j', (api, keyHeader, key, expected) => {
  expect(headersOf({ keyHeader }, DIALECTS[api], key, { authorization: 'own', 'x-api-key': 'own' })).toEqual(expected);
});

const known = 'claude-code-20250219,effort-2025-11-24,context-1m-2025-08-07,thinking-binding-controls-2026-08-01';

test.each([
  [known, undefined, known],
  ['web-fetch-2025-09-10, effort-2025-11-24,mcp-client-2026-09-15', undefined, 'effort-2025-11-24'],
  ['fast-mode-2026-02-01,code-execution-2025-08-25,new-2027-01-01', undefined, undefined],
  ['fast-mode-2026-02-01,new-2027-01-01', ['new-2027-01-01'], 'new-2027-01-01'],
])("of the betas %s, with the catalogue's %j, %s pass", (offered, betas, expected) => {
  const headers = headersOf({ betas }, DIALECTS[MESSAGES], undefined, { 'anthropic-beta': offered });
  expect(headers['anthropic-beta']).toBe(expected);
});

test.each([
  [CHAT, 'https://api.openai.com', undefined, 'max_completion_tokens'],
  [CHAT, 'https://eu.api.openai.com/v1', undefined, 'max_completion_tokens'],
  [CHAT, 'https://team.openai.azure.com/openai', undefined, 'max_completion_tokens'],
  [CHAT, 'https://team.openai.azure.com', 'max_tokens', 'max_tokens'],
  [CHAT, 'http://models:8080', undefined, undefined],
  [RESPONSES, 'https://api.openai.com', undefined, undefined],
])('%s at %s with the maxTokensField %s gets its limit in %s', (api, baseUrl, maxTokensField, expected) => {
  expect(outputFieldOf({ api, baseUrl, maxTokensField })).toBe(expected);
});

const usage = { input: 100, cacheRead: 2000, cacheWrite: 300, output: 40 };
const price = { input: 10, output: 100, cacheRead: 1, cacheWrite: 12 };
const above = (aboveTokens) => ({ ...price, longContext: { aboveTokens, input: 20, output: 150, cacheRead: 2 } });

test.each([
  [undefined, {}, 0],
  [{ input: 10, output: 100 }, {}, 0.028],
  [price, {}, 0.0106],
  [price, { cacheWrite1h: 100 }, 0.0114],
  [{ ...price, cacheWrite1h: 30 }, { cacheWrite1h: 100 }, 0.0124],
  [above(2400), {}, 0.0106],
  [above(2399), {}, 0.018],
])('the price %j with %j makes $%d', (price, more, cost) => {
  expect(costOf({ ...usage, ...more }, price)).toBeCloseTo(cost, 9);
});

test("writes that are kept for an hour are read from a stream's first event", () => {
  const meter = new Meter(DIALECTS[MESSAGES], { body: Buffer.from('{}'), maxOutput: 500 });
  const cache_creation = { ephemeral_5m_input_tokens: 200, ephemeral_1h_input_tokens: 100 };
  const counts = { input_tokens: 5, output_tokens: 1, cache_creation_input_tokens: 300 };
  meter.readEvent({ type: 'message_start', message: { usage: { ...counts, cache_creation } } });
  meter.readEvent({ type: 'message_delta', usage: { ...counts, output_tokens: 9 } });
  expect(meter.tokens).toEqual({ input: 5, cacheRead: 0, cacheWrite: 300, cacheWrite1h: 100, output: 9 });
});

const parse = (provider, model) =>
  catalogue.safeParse({
    providers: [{ name: 'p', api: CHAT, baseUrl: 'http://models', ...provider }],
    models: [{ name: 'm', provider: 'p', harnesses: ['opencode'], namespaces: ['*'], ...model }],
  });

test.each([
  [{}, 32_000],
  [{ contextTokens: 1_000_000 }, 32_000],
  [{ contextTokens: 32_768 }, 8192],
  [{ contextTokens: 32_768, maxOutputTokens: 16_384 }, 16_384],
])('a model with %j may write %i tokens', (model, expected) => {
  expect(parse({}, model).data.models[0].maxOutputTokens).toBe(expected);
});

test.each([
  [{}, { contextTokens: 32_768, maxOutputTokens: 32_000 }, 'half of its contextTokens'],
  [{ keyHeader: 'api-key' }, {}, 'Add a keySecret'],
  [{ keyHeader: 'a: b', keySecret: { name: 'k' } }, {}, 'name of a header'],
  [{ api: RESPONSES, maxTokensField: 'max_tokens' }, {}, 'only openai-chat'],
  [{ betas: ['new-2027-01-01'] }, {}, 'only anthropic-messages'],
  [{ path: 'chat' }, {}, 'must begin with "/"'],
])('a provider with %j and a model with %j are refused: %s', (provider, model, message) => {
  expect(parse(provider, model).error.issues[0].message).toContain(message);
});
