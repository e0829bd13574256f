import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BootLimiter } from '../../../src/reconcilers/run/scheduling/boot-limiter.ts';
import { BOOT_MS, longWaits, supplyOf } from '../../../src/reconcilers/run/scheduling/boots.ts';
import { gist, observationOf, podCreated, rendered, stateAfter } from './support.ts';

const CORES = { small: 1, shared: 0.94, large: 16, lost: 0, x: 2, y: 2, z: 2 };

/** `perNode` Pods boot at once on two cores. */
function limiterOf(perNode) {
  const woken = [];
  const bootLimiter = new BootLimiter(
    perNode / 2,
    (node) => CORES[node],
    ({ uid }) => woken.push(uid),
  );
  const nothing = { booting: 0, due: 0, early: 0, hasBegun: false, nodes: [] };
  const ask = (uid, demand = {}, now = 0) =>
    bootLimiter.admit({ uid, namespace: demand.namespace }, { ...nothing, ...demand }, now);
  return { bootLimiter, ask, woken };
}

describe('the boot limiter', () => {
  test('without a limit admits everything', () => {
    expect(limiterOf(0).ask('a', { due: 500, early: 3 })).toBe(503);
  });

  test('lets Runs under way go before new ones, those before early Pods, and each kind in order', () => {
    const { ask, woken } = limiterOf(1);
    const asks = { early: { early: 1 }, first: { due: 1 }, second: { due: 1 }, begun: { due: 1, hasBegun: true } };
    expect(ask('holder', { due: 1 })).toBe(1);
    expect(Object.entries(asks).map(([uid, demand]) => ask(uid, demand))).toEqual([0, 0, 0, 0]);
    let holder = 'holder';
    for (const next of ['begun', 'first', 'second', 'early']) {
      ask(holder);
      expect(woken.splice(0)).toEqual([next]);
      expect(ask(next, asks[next])).toBe(1);
      holder = next;
    }
  });

  test("does not keep one namespace's Run behind another's many", () => {
    const { ask, woken } = limiterOf(1);
    const oneIn = (uid) => ({ due: 1, namespace: uid[0] });
    for (const uid of ['a1', 'a2', 'a3', 'a4', 'b1', 'b2']) ask(uid, oneIn(uid));
    const served = ['a1'];
    for (ask('a1'); woken.length > 0; ask(served.at(-1))) {
      served.push(woken.pop());
      expect(ask(served.at(-1), oneIn(served.at(-1)))).toBe(1);
    }
    expect(served).toEqual(['a1', 'a2', 'b1', 'a3', 'b2', 'a4']);
  });

  test("gives a Run no early Pod while another's step waits", () => {
    const { ask } = limiterOf(4);
    ask('holder', { due: 4 });
    ask('a', { due: 1, early: 3 });
    ask('b', { due: 1 });
    ask('holder');
    expect([ask('a', { due: 1, early: 3 }), ask('b', { due: 1, early: 9 })]).toEqual([1, 3]);
  });

  test('widens with each node that takes a Pod, and narrows when they are gone', () => {
    const { ask } = limiterOf(4);
    expect(ask('a', { due: 99 })).toBe(4);
    expect(ask('a', { due: 95, booting: 4, nodes: ['x', 'y', 'z', 'x'] })).toBe(8);
    expect(ask('a', { due: 87 }, 600_000)).toBe(4);
  });

  test.each([
    [[], 4],
    [['unread'], 4],
    [['lost'], 4],
    [['small'], 2],
    [['shared'], 2],
    [['large'], 32],
    [['small', 'large', 'lost', 'unread'], 34],
  ])('with Pods on the nodes %j lets %i boot', (nodes, admitted) => {
    expect(limiterOf(4).ask('a', { due: 99, nodes })).toBe(admitted);
  });

  test("holds a Run whose workspace is on one node to that node's cores, and lets others pass it", () => {
    const { ask } = limiterOf(4);
    ask('other', { nodes: ['large'] });
    const tied = { due: 99, early: 1, isOnOneNode: true };
    expect(ask('tied', tied)).toBe(4);
    expect(ask('tied', { ...tied, nodes: ['small'], booting: 1 })).toBe(1);
    expect(ask('tied', { ...tied, nodes: ['small'], booting: 2 })).toBe(0);
    expect(ask('other', { due: 99 })).toBe(32);
  });

  test('takes back a boot whose Pod was refused, and does not wake that Run again', () => {
    const { bootLimiter, ask, woken } = limiterOf(1);
    expect([ask('refused', { due: 5 }), ask('b', { due: 1 })]).toEqual([1, 0]);
    bootLimiter.setBooting({ uid: 'refused' }, 0, 0);
    expect(woken).toEqual(['b']);
  });

  test('does not wait for Runs that have fallen silent', () => {
    const { ask } = limiterOf(1);
    ask('holder', { due: 1 });
    ask('waiter', { due: 1 });
    expect([BOOT_MS - 1, BOOT_MS, 15_000].map((now) => ask('last', { due: 1 }, now))).toEqual([0, 0, 1]);
  });

  test('keeps to its limit, and serves every Run by wakes alone', async () => {
    const wants = fc.array(
      fc.record({ due: fc.nat(6), early: fc.nat(3), hasBegun: fc.boolean(), namespace: fc.nat(2) }),
      { minLength: 1 },
    );
    const isFair = fc.property(fc.integer({ min: 1, max: 5 }), wants, fc.gen(), (limit, wanted, draw) => {
      const { ask, woken } = limiterOf(limit);
      const runs = wanted.map((want) => ({ ...want, booting: 0 }));
      woken.push(...runs.keys());
      for (;;) {
        const busy = [...runs.keys()].filter((at) => runs[at].booting > 0);
        if (woken.length + busy.length === 0) break;
        const pick = draw(fc.nat, woken.length + busy.length - 1);
        const hasBooted = pick < busy.length;
        const at = hasBooted ? busy[pick] : woken.splice(pick - busy.length, 1)[0];
        const run = runs[at];
        if (hasBooted) run.booting -= 1;
        const admitted = ask(at, run);
        const due = Math.min(admitted, run.due);
        Object.assign(run, { booting: run.booting + admitted, due: run.due - due, early: run.early - admitted + due });
        // Creating a Pod brings another pass.
        if (admitted > 0) woken.push(at);
        woken.splice(0, Infinity, ...new Set(woken));
        expect(runs.reduce((sum, { booting }) => sum + booting, 0)).toBeLessThanOrEqual(limit);
      }
      expect(runs.filter(({ due, early }) => due !== 0 || early !== 0)).toEqual([]);
    });
    await fc.assert(isFair, { numRuns: 200 });
  });
});

test.each([
  [{ pod: { state: 'Unscheduled' } }, 1],
  [{ pod: { state: 'Running' }, secs: 7 }, 1],
  [{ pod: { state: 'Starting' }, secs: 8 }, 0],
  [{ pod: { state: 'Running' }, connection: {} }, 0],
  [{ pod: { state: 'Unscheduled', reason: 'Unschedulable' } }, 0],
  [{ pod: { state: 'StartError', reason: 'ErrImagePull' } }, 0],
  [{}, 0],
])('in %j, %i Pods are booting', (observation, booting) => {
  expect(supplyOf(stateAfter([rendered(), podCreated]), observationOf(observation))).toMatchObject({ booting });
});

test.each([
  [{}, 29, ''],
  [{}, 30, 'AttemptWaiting NodesBusy'],
  [{ waiting: { reason: 'QuotaExceeded' } }, 30, ''],
])('an attempt %j that is held back for %i s gives "%s"', (known, secs, expected) => {
  const task = { ...stateAfter([rendered()]).tasks.get('a'), ...known };
  expect(gist(longWaits([task], secs * 1000))).toBe(expected);
});
