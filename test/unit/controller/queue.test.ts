import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { WorkQueue } from '../../../src/controller/queue.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function queueOf(work = async (_key) => {}, workers = 2) {
  const [calls, errors] = [[], []];
  const began = performance.now();
  const reconcile = async (key) => {
    calls.push({ key, at: performance.now() - began });
    await work(key);
  };
  return { queue: new WorkQueue({ workers, reconcile, onError: (...error) => errors.push(error) }), calls, errors };
}

test('repeated keys collapse, and keep their place', async () => {
  const { queue, calls } = queueOf();
  for (const key of 'abacab') queue.add(key);
  expect(queue.depth).toBe(3);
  await vi.runAllTimersAsync();
  expect(calls.map(({ key }) => key)).toEqual(['a', 'b', 'c']);
  expect(queue.depth).toBe(0);
});

test('every add is followed by a reconcile, within the worker limit and never twice at once', async () => {
  const adds = fc.array(fc.tuple(fc.constantFrom(...'abcde'), fc.nat(15)), { maxLength: 25 });
  const property = fc.asyncProperty(adds, fc.integer({ min: 1, max: 4 }), async (plan, workers) => {
    const [owed, running] = [new Set(), []];
    const { queue, errors } = queueOf(async (key) => {
      expect(running).not.toContain(key);
      expect(running.push(key)).toBeLessThanOrEqual(workers);
      owed.delete(key);
      await sleep(10);
      running.splice(running.indexOf(key), 1);
    }, workers);
    for (const [key, wait] of plan) {
      owed.add(key);
      queue.add(key);
      await vi.advanceTimersByTimeAsync(wait);
    }
    await vi.runAllTimersAsync();
    expect({ owed: [...owed], errors }).toEqual({ owed: [], errors: [] });
  });
  await fc.assert(property, { numRuns: 50 });
});

test('the earliest delay wins', async () => {
  const { queue, calls } = queueOf();
  for (const ms of [500, 100, 300]) queue.addAfter('a', ms);
  await vi.runAllTimersAsync();
  expect(calls).toEqual([{ key: 'a', at: 100 }]);
});

test('a delay can be longer than a timer', async () => {
  const year = 365 * 24 * 3600 * 1000;
  const { queue, calls } = queueOf();
  queue.addAfter('a', year);
  await vi.runAllTimersAsync();
  expect(calls).toEqual([{ key: 'a', at: year }]);
});

test('a failing key backs off up to five seconds, and starts afresh after a success', async () => {
  let failuresLeft = 12;
  const { queue, calls, errors } = queueOf(async () => {
    if (failuresLeft-- > 0) throw new Error('no');
  });
  const waitBefore = (index) => calls.at(index).at - calls.at(index - 1).at;
  queue.add('a');
  await vi.runAllTimersAsync();
  expect(errors).toEqual(Array(12).fill(['a', new Error('no')]));
  expect(waitBefore(-1)).toBeGreaterThanOrEqual(2500);
  expect(waitBefore(-1)).toBeLessThanOrEqual(5001);

  failuresLeft = 1;
  queue.add('a');
  await vi.runAllTimersAsync();
  expect(waitBefore(-1)).toBeLessThanOrEqual(51);
});

test('stop waits for running work and starts no more', async () => {
  const { queue, calls } = queueOf(() => sleep(100), 1);
  queue.add('running');
  queue.add('waiting');
  queue.addAfter('delayed', 5000);
  await vi.advanceTimersByTimeAsync(1);
  const stopped = vi.fn();
  queue.stop().then(stopped);
  queue.add('late');
  await vi.advanceTimersByTimeAsync(98);
  expect(stopped).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(stopped).toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
  expect(calls.map(({ key }) => key)).toEqual(['running']);
});
