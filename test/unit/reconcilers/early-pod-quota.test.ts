import { expect, test } from 'vitest';
import { EarlyPodQuota } from '../../../src/reconcilers/run/scheduling/early-pod-quota.ts';

const runIn = (namespace, uid) => ({ name: uid, namespace, uid });
const [a, b, c] = [runIn('one', 'a'), runIn('one', 'b'), runIn('two', 'c')];

test('the caps hold for each Run and for all, and what one gives back goes to another', () => {
  const quota = new EarlyPodQuota({ perRun: 3, total: 4 }, () => {});
  expect([a, b, c, a].map((run) => quota.reserve(run, 9, 0))).toEqual([3, 1, 0, 3]);
  quota.reserve(a, 0, 0);
  expect(quota.reserve(c, 2, 0)).toBe(2);
});

test.each([
  { scope: 'one', woken: [a], left: [0, 1] },
  { scope: undefined, woken: [a, c], left: [0, 0] },
])('clearing $scope wakes the holders there, and keeps them out for a while', ({ scope, woken, left }) => {
  const wakes = [];
  const quota = new EarlyPodQuota({ perRun: 3, total: 9 }, (run) => wakes.push(run));
  const reserveAt = (now) => [a, c].map((run) => quota.reserve(run, 1, now));
  reserveAt(0);
  quota.clear(0, scope);
  expect(wakes).toEqual(woken);
  expect([reserveAt(9000), reserveAt(10_000)]).toEqual([left, [1, 1]]);
});
