import { beforeEach, expect, test } from 'vitest';
import { LEASES } from '../../../src/api/kinds.ts';
import { eventually, gate, World } from '../world.ts';
import { leaseShows, runNamed, startRun, stepOf } from './support.ts';

let world: World;
beforeEach(() => {
  world = new World();
});

/** A gate holds its leases until it is answered. */
const gateWith = (leases, name = 'hold', rest = {}) => gate(name, { leases, ...rest });
const hold = (name, ...leases) => startRun(world, name, { steps: [gateWith(leases)] });
const shows = (name, holders, waiters?) => leaseShows(world, name, holders, waiters);
const freeze = (name, value) =>
  world.objects.patch(LEASES, { namespace: 'team', name }, [{ op: 'add', path: '/spec/frozen', value }]);

test('deleting a Lease releases nothing, and one that was edited stays', async () => {
  const holder = await hold('holder', { resource: 'x' });
  const { name } = (await shows('x', ['holder'])).metadata;
  const next = await hold('next', { resource: 'x' });
  await world.objects.delete(LEASES, { namespace: 'team', name });
  await shows('x', ['holder'], ['next']);

  await freeze(name, true);
  await holder.answer('hold');
  await shows('x', [], ['next']);
  await freeze(name, undefined);
  await next.answer('hold');
  await shows('x', []);
  expect(world.objects.all(LEASES)).toMatchObject([{ metadata: { name } }]);
});

test('a cycle between Run-wide and step leases fails its youngest waiter, and the other Run finishes', async () => {
  const start = (name, own, other) =>
    startRun(world, name, {
      leases: [{ resource: own }],
      steps: [gateWith([{ resource: own }], 'own', { next: ['other'] }), gateWith([{ resource: other }], 'other')],
    });
  const [older, younger] = [await start('older', 'x', 'y'), await start('younger', 'y', 'x')];
  await shows('y', ['younger', 'younger']);
  await older.answer('own');
  await shows('y', ['younger', 'younger'], ['older']);
  await younger.answer('own');

  const ended = await younger.finished();
  expect([ended.phase, stepOf(ended, 'other').reason]).toEqual(['Failed', 'LeaseDeadlock']);
  expect(stepOf(ended, 'other').message).toContain('Run older holds it');
  await older.answer('other');
  await Promise.all([older.succeeds(), world.isEmpty()]);
});

test("a holder's child Runs pass through one at a time, ahead of an outsider", async () => {
  const leases = [{ resource: 'x' }];
  await world.define('child', { leases, steps: [gateWith([])] });
  const parent = await startRun(world, 'parent', {
    leases,
    steps: [
      gateWith([], 'begin', { next: ['left', 'right'] }),
      ...['left', 'right'].map((name) => ({ name, subgraph: { workflow: 'child' } })),
    ],
  });
  await shows('x', ['parent']);
  await hold('outsider', ...leases);
  await shows('x', ['parent'], ['outsider']);
  await parent.answer('begin');

  const { holders, waiters } = await eventually(() => {
    const [{ status }] = world.objects.all(LEASES);
    expect(status).toMatchObject({ holderCount: 2, waiterCount: 2 });
    return status;
  });
  const [first, second] = [holders[1].run, waiters[1].run];
  await runNamed(world, first).answer('hold');
  await shows('x', ['parent', second], ['outsider']);
  await runNamed(world, second).answer('hold');
  await parent.succeeds();
  await shows('x', ['outsider']);
});
