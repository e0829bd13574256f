import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PROCESS_HEADER } from '../../../src/protocol/agent.ts';
import { Dismissed } from '../../../src/protocol/runner-hub.ts';
import { LAPSE_MS } from '../../../src/record/calls.ts';
import { book } from '../../../src/server/gateway/booking.ts';
import { grantsOf } from '../../../src/server/runner/grants.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const down = new Error('down');
/** Throws each of `errors` once, and then answers. */
const failing = (errors) =>
  vi.fn(async () => {
    if (errors.length > 0) throw errors.shift();
    return 'answer';
  });

/** The value or the error, once `ms` have passed. */
async function after(ms, promise) {
  const outcome = promise.catch((error) => error);
  await vi.advanceTimersByTimeAsync(ms);
  return outcome;
}

test.each([
  { when: 'an outage passes', errors: Array(20).fill(down), expected: 'answer' },
  { when: 'an outage lasts', errors: Array(200).fill(down), expected: down },
  { when: 'the harness has hung up', errors: [down], destroyed: true, expected: down },
  {
    when: 'the Pod is dismissed',
    errors: [down, new Dismissed()],
    expected: expect.objectContaining({ statusCode: 403 }),
  },
])('asking for a grant when $when', async ({ errors, destroyed = false, expected }) => {
  const hub = { grantOf: failing(errors) };
  const grants = grantsOf({ hub: () => hub }, undefined, () => ({}));
  const request = { headers: { [PROCESS_HEADER]: 'a-process' }, socket: { destroyed } };
  expect(await after(60_000, grants.of(request))).toEqual(expected);
});

test.each([
  { failures: 20, expected: 'answer' },
  { failures: 10_000, expected: down },
])('settling a call that fails $failures times goes on until its booking lapses', async ({ failures, expected }) => {
  const calls = { open: async () => true, renew: async () => {}, settle: failing(Array(failures).fill(down)) };
  const booking = await book(calls, { namespace: 'team', lane: 'lane' }, { id: 'call' }, new AbortController().signal);
  expect(await after(LAPSE_MS + 1000, booking.settle({ id: 'call' }))).toBe(expected);
});
