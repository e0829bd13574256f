import { expect, test } from 'vitest';
import { leaseRequests } from '../../../src/engine/lease-requests.ts';
import { attempt, podCreated, rendered, started, stateAfter } from '../reconcilers/support.ts';

const leases = { claims: [{ resource: 'main', mode: 'exclusive' }] };
const granted = (step) => ({ type: 'LeasesGranted', step, visit: 1 });
const ended = (more = {}) => ({
  type: 'AttemptEnded',
  ...attempt,
  result: { exitCode: 1, reason: '', worker: 'pod' },
  ...more,
});
const removed = { type: 'PodRemoved', step: 'a', worker: 'pod' };
const running = [rendered({ leases }), granted('a'), podCreated, started];
const request = { id: 'u/a/1', step: 'a', claims: leases.claims, within: [] };

test.each([
  ['not before it is rendered', [], 0, []],
  ['while it waits', [rendered({ leases })], 0, [request]],
  ['while it runs', running, 60, [request]],
  ['not once it has stopped', [...running, ended()], 0, []],
  ['while its process may live on', [...running, ended({ lingers: true })], 1, [request]],
  ['and then names the Pod', [...running, ended({ lingers: true })], 60, [{ ...request, unreachablePod: 'pod' }]],
  ['not once that Pod is gone', [...running, ended({ lingers: true }), removed], 60, []],
])('a step asks for its lease %s', (_, facts, secs, requests) => {
  expect(leaseRequests(stateAfter(facts), secs * 1000)).toEqual(requests);
});

test.each([
  [undefined, 39, undefined],
  [undefined, 40, 'pod'],
  [600, 609, undefined],
  [600, 610, 'pod'],
])('with graceSecs %s, the unreachable Pod after %i s is %s', (graceSecs, secs, pod) => {
  const state = stateAfter([...running, ended({ lingers: true })], { step: { graceSecs } });
  expect(leaseRequests(state, secs * 1000).map((it) => it.unreachablePod)).toEqual([pod]);
});

test('a step keeps its lease between attempts', () => {
  expect(leaseRequests(stateAfter([...running, ended()], { step: { retry: { limit: 1 } } }), 0)).toEqual([request]);
});

test("a Run's lease encloses those of its steps, and lasts until nothing of it can be running", () => {
  const after = (...facts) =>
    leaseRequests(
      stateAfter([granted('sluice.leases'), ...running, ...facts], {
        start: { leases },
        pinned: { within: ['above'] },
      }),
      0,
    );
  expect(after()).toMatchObject([
    { id: 'u', within: ['above'] },
    { id: 'u/a/1', within: ['above', 'u'] },
  ]);
  expect(after(ended({ lingers: true }))).toHaveLength(2);
  expect(after(ended())).toEqual([]);
});
