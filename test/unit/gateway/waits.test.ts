import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { waitAfter } from '../../../src/server/gateway/backoff.ts';
import { askedMsOf, errorIn, errorInBody, faultOf, faultOfEvent } from '../../../src/server/gateway/faults.ts';

const rateLimit = { type: 'rate_limit_error', message: 'Slow down.' };

test.each([
  ['busy', 429, { error: rateLimit }],
  ['busy', 429, { error: { type: 'tokens', code: 'rate_limit_exceeded' } }],
  // Gemini words a limit for each minute as OpenAI words an empty account.
  ['busy', 429, [{ error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'You exceeded your current quota' } }]],
  ['busy', 500, { error: 'Out of memory' }],
  ['busy', 502, '<html>'],
  ['busy', 503, { error: { code: 503, type: 'unavailable_error', message: 'Loading model' } }],
  ['busy', 529, { error: { type: 'overloaded_error' } }],
  ['exhausted', 429, { error: { ...rateLimit, details: { error_code: 'enforced_spend_limit_reached' } } }],
  ['exhausted', 429, { error: { type: 'insufficient_quota', code: null } }],
  ['exhausted', 429, { error: { code: 'credit_balance_exhausted' } }],
  ['exhausted', 429, { error: { code: 'project_spend_limit_exceeded' } }],
  ['exhausted', 429, { error: { code: 'organization_usage_limit_exceeded' } }],
  ['oversized', 429, { error: { code: 'rate_limit_exceeded', message: 'Request too large for m' } }],
  ['invalid', 500, { error: { code: 500, type: 'server_error', message: 'image input is not supported' } }],
  ['refused', 400, { error: { type: 'invalid_request_error' } }],
  ['refused', 404, null],
  ['refused', 501, {}],
])('it is %s: %i with %j', (kind, status, body) => {
  expect(faultOf(status, errorInBody(typeof body === 'string' ? body : JSON.stringify(body))).kind).toBe(kind);
});

test('a provider that says not to try again is believed', () => {
  expect(faultOf(500, {}, { 'x-should-retry': 'false' }).kind).toBe('refused');
});

test.each([
  [529, { type: 'error', error: { type: 'overloaded_error' } }],
  [500, { type: 'error', error: { type: 'api_error' } }],
  [429, { type: 'error', code: 'rate_limit_exceeded', message: 'Wait.' }],
  [529, { type: 'response.failed', response: { error: { code: 'server_is_overloaded' } } }],
  [500, { type: 'response.failed', response: { error: { code: 'server_error' } } }],
  [400, { type: 'response.failed', response: { error: { code: 'context_length_exceeded' } } }],
  [400, { type: 'response.failed' }],
  [502, { error: { code: 502 }, choices: [{ finish_reason: 'error' }] }],
  [429, { error: { code: '429' } }],
  [529, { error: 'The model is overloaded.' }],
  [undefined, { type: 'response.created', response: { error: null } }],
])('the status is %s for the event %j', (status, event) => {
  const error = errorIn(event);
  expect(error && faultOfEvent(error).status).toBe(status);
});

test.each([
  [{ 'retry-after': '7' }, 7000],
  [{ 'retry-after': '0.5' }, 500],
  [{ 'retry-after': '7', 'retry-after-ms': '6400' }, 6400],
  [{ 'retry-after': 'Tue, 01 Dec 2026 00:01:00 GMT' }, 60_000],
  [{ 'retry-after': 'Mon, 30 Nov 2026 00:00:00 GMT' }, undefined],
  [{ 'retry-after': 'soon' }, undefined],
  [{ 'retry-after': '-1' }, undefined],
  [{}, undefined],
])('%j asks for %s ms', (headers, ms) => {
  expect(askedMsOf(headers, Date.parse('2026-12-01T00:00:00Z'))).toBe(ms);
});

const busy = { kind: 'busy', status: 529, code: 'overloaded_error', message: 'It repeats a SECRET.' };
const after = (waits) => ({ 'x-sluice-waits': String(waits) });

test('waits double up to a minute, and quote nothing of the provider but its code', () => {
  const secs = [0, 1, 2, 6, 7, 5000].map((waits) => waitAfter(busy, 'p', after(waits), 1).ms / 1000);
  expect(secs).toEqual([0.5, 1, 2, 32, 60, 60]);
  expect(waitAfter(busy, 'p', after(0), 0).message).toBe('The provider "p" answered 529 (overloaded_error).');
});

test('a wait is never shorter than the provider asks for, nor next to nothing', () => {
  const random = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.nat(100), fc.nat(24 * 3600_000), random, (waits, askedMs, random) => {
      const { ms } = waitAfter({ ...busy, askedMs }, 'p', after(waits), random);
      expect(ms).toBeGreaterThanOrEqual(Math.max(askedMs, 375));
      expect(ms).toBeLessThanOrEqual(Math.max(askedMs + 15_000, 60_000));
    }),
  );
});

test.each([
  [false, 'busy', {}],
  [false, 'exhausted', after(0)],
  [false, 'oversized', after(0)],
  [false, 'refused', after(0)],
  [false, 'unreachable', { ...after(0), 'x-sluice-reached': 'false' }],
  [true, 'unreachable', { ...after(0), 'x-sluice-reached': 'true' }],
])('there is a wait (%s) when it is %s and the caller says %j', (expected, kind, headers) => {
  expect(waitAfter({ ...busy, kind }, 'p', headers, 0) !== undefined).toBe(expected);
});
