import { expect, test, vi } from 'vitest';
import { book } from '../../src/server/gateway/booking.ts';
import { freshRecord } from './support.ts';

const lane = { namespace: 'team', lane: 'attempt' };
const never = new AbortController().signal;

const callOf = (id, output) => ({
  id,
  pair: 'h#m',
  accounts: [{ uid: 'run', step: 'work', visit: 1, attempt: 1 }],
  tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output },
  costUsd: 0,
  status: 200,
  startedAt: 5,
  ms: 6,
});

const spent = async (calls) => (await calls.used('run', 'work')).run.tokens;

/** Starts to book a call, and returns once the store has turned it down. */
async function queue(calls, call, signal) {
  const open = vi.spyOn(calls, 'open');
  const booking = book(calls, lane, call, signal);
  await vi.waitFor(() => expect(open).toHaveResolvedWith(false), { timeout: 40_000 });
  return { booking };
}

test('a call waits for the one before it in its lane, and counts at what it used', async () => {
  const { calls } = freshRecord().record;
  const first = await book(calls, lane, callOf('first', 500), never);
  const { booking } = await queue(calls, callOf('second', 500), never);
  await (await book(calls, { ...lane, lane: 'another' }, callOf('aside', 500), never)).cancel();
  expect(await spent(calls)).toBe(0);

  await first.settle(callOf('first', 10));
  await (await booking).settle(callOf('second', 20));
  expect(await spent(calls)).toBe(30);
});

test('a call that is cancelled, or whose client leaves while it waits, costs nothing and frees its lane', async () => {
  const { calls } = freshRecord().record;
  const first = await book(calls, lane, callOf('first', 500), never);
  const client = new AbortController();
  const { booking } = await queue(calls, callOf('second', 500), client.signal);
  client.abort();
  await expect(booking).rejects.toThrow('aborted');
  await first.cancel();
  await (await book(calls, lane, callOf('third', 500), never)).settle(callOf('third', 7));
  expect(await calls.ofRun('run', new Set())).toEqual([callOf('third', 7)]);
});

test('a call whose gateway is gone counts at its estimate for good, and frees its lane', async () => {
  const { record, db } = freshRecord();
  const { calls } = record;
  await calls.open(lane.namespace, lane.lane, callOf('lost', 500));
  await db.collection('calls').updateOne({ _id: 'lost' }, { $set: { 'open.until': new Date(0) } });
  await (await book(calls, lane, callOf('next', 500), never)).cancel();
  await calls.settle(callOf('lost', 1));
  expect(await spent(calls)).toBe(500);
});
