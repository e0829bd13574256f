import { describe, expect, test } from 'vitest';
import { RUNS } from '../../src/api/kinds.ts';
import { followRun, listRuns, readRun, readStartedRun } from '../../src/cli/cluster/index.ts';
import { currentSummary } from '../../src/cli/cluster/summary.ts';
import { Unreachable } from '../../src/controller/errors.ts';
import { PODS } from '../../src/controller/kinds.ts';
import { replay } from '../../src/simulation/replay.ts';
import { explainStep } from '../../src/views/why/explain.ts';
import { backUp, restore } from '../support/backup.ts';
import { eventually, gate, leases, World } from './world.ts';

const LOST = { phase: 'Failed', reason: 'RecordLost' };
const work = {
  steps: [gate('ask', { next: ['work'] }), { name: 'work', script: 'date', next: ['later'] }, gate('later')],
};
const holder = { leases, steps: [gate('ask')] };

const holdBackStatuses = (verb, kind) => {
  if (verb === 'status' && kind === RUNS) throw new Unreachable('The API server is away.');
};

describe.each([
  ['is stopped meanwhile', (world, change) => world.whileStopped(change)],
  ['stays up', (_, change) => change()],
])('when the operator %s', (_, around) => {
  test('a restore ends the Runs that went on, keeps finished Runs finished, and lets the others go on', async () => {
    const world = new World();
    world.reports.set('work', {});
    const deploy = await world.submit('deploy', holder);
    await world.asks('deploy', 'ask');
    const gone = await world.submit('gone', { steps: [gate('ask')] });
    const moved = await world.submit('moved', work);
    await world.submit('still', work);
    await Promise.all(['gone', 'moved', 'still'].map((name) => world.asks(name, 'ask')));
    await eventually(async () => expect(await world.record.runs.unfinished()).toHaveLength(4));
    const backup = await backUp(world.db, 'team');

    world.answer('deploy', 'ask');
    world.answer('moved', 'ask');
    await world.delete('gone');
    await world.asks('moved', 'later');
    const succeeded = await world.shows('deploy', { phase: 'Succeeded' });
    await eventually(async () => expect(await world.record.runs.unfinished()).toHaveLength(2));
    await eventually(() => expect(world.objects.all(PODS)).toEqual([]));
    await around(world, () => restore(world.db, backup));

    const lost = await world.shows('moved', LOST);
    expect(lost.steps.map(({ phase }) => phase)).toEqual(['Succeeded', 'Succeeded', 'Cancelled']);
    await eventually(async () => expect(await world.record.runs.unfinished()).toMatchObject([{ name: 'still' }]));
    await world.holders();
    expect(world.run('deploy').status).toEqual(succeeded);
    expect((await world.record.runs.find('team', deploy)).status).toEqual(succeeded);
    expect((await world.events(gone)).at(-1)).toMatchObject({ type: 'RunEnded', reason: 'Deleted' });

    const { access, sandbox } = world;
    const listed = Object.fromEntries((await listRuns(access, 10)).map(({ name, status }) => [name, status.phase]));
    expect(listed).toEqual({ deploy: 'Succeeded', gone: 'Cancelled', moved: 'Failed', still: 'Waiting' });
    expect((await currentSummary(access, 'deploy')).status).toMatchObject({
      phase: 'Succeeded',
      steps: [{ phase: 'Succeeded' }],
    });
    expect((await currentSummary(access, 'moved')).status).toMatchObject({ ...LOST, message: lost.message });
    expect(explainStep(await world.events(moved), 'work')).toMatchObject({ phase: 'Succeeded', reason: 'RecordLost' });
    expect((await replay(await world.events(moved), { sandbox })).divergence).toBeUndefined();

    await world.submit('again', work, { retryOf: { name: 'moved' } });
    await world.shows('again', { reason: 'InvalidRetry', message: expect.stringContaining('is gone') });
    world.answer('still', 'ask');
    await world.asks('still', 'later');
    expect(world.executions).toEqual(['moved/work', 'still/work']);
  });

  test('a lost database ends the Runs under way, frees their leases, and gets its indexes back', async () => {
    const world = new World();
    await world.submit('done', { steps: [gate('ask')] });
    await world.asks('done', 'ask');
    world.answer('done', 'ask');
    const succeeded = await world.shows('done', { phase: 'Succeeded' });
    await world.submit('holder', { leases, steps: [gate('one', { next: ['two'] }), gate('two')] });
    await world.asks('holder', 'one');
    await world.submit('busy', { steps: [{ name: 'work', script: 'sleep', leases: [{ resource: 'other' }] }] });
    await world.shows('busy', { steps: [{ phase: 'Running' }] });

    await around(world, () => world.db.dropDatabase());
    world.answer('holder', 'one');
    await world.shows('holder', LOST);
    await world.shows('busy', LOST);
    await world.isEmpty();
    await world.submit('next', holder);
    await world.holders('next');

    expect(world.executions).toEqual(['busy/work']);
    expect(world.run('done').status).toEqual(succeeded);
    await eventually(async () =>
      expect(await world.db.collection('runs').indexes()).toContainEqual(expect.objectContaining({ unique: true })),
    );
    expect((await currentSummary(world.access, 'holder')).status).toMatchObject(LOST);
    await expect(readStartedRun(world.access, 'done')).rejects.toThrow('has ended (Succeeded), but its record is gone');
    await expect(readStartedRun(world.access, 'holder')).rejects.toThrow('has ended (Failed), but its record is gone');
  });

  test.each([
    ['lost', false],
    ['restored', true],
  ])('a %s lease document leaves the lease with its one holder', async (_, isRestored) => {
    const world = new World();
    await world.submit('first', holder);
    await world.holders('first');
    const backup = await backUp(world.db, 'team');
    await world.asks('first', 'ask');
    world.answer('first', 'ask');
    await world.shows('first', { phase: 'Succeeded' });
    // The waiter is the older Run, so a new leader comes across it first.
    await world.submit('waiter', { steps: [gate('before', { next: ['ask'] }), gate('ask', { leases })] });
    await world.submit('second', holder);
    await world.asks('second', 'ask');
    await world.asks('waiter', 'before');
    world.answer('waiter', 'before');
    await world.shows('waiter', { reason: 'Lease' });

    await around(world, () => (isRestored ? restore(world.db, backup, ['leases']) : world.db.dropCollection('leases')));
    await world.holders('second');
    await eventually(async () => expect((await world.record.leases.read('team')).entries).toHaveLength(2));
    const granted = async () =>
      (await world.events(world.run('waiter').metadata.uid)).filter(({ type }) => type === 'LeasesGranted');
    expect(await granted()).toEqual([]);
    world.answer('second', 'ask');
    await world.holders('waiter');
    await world.shows('second', { phase: 'Succeeded' });
  });
});

test.each([
  ['before its Pod was made', 'has ended', false, {}],
  ['before its Pod was made', 'still runs', false, undefined],
  ['with its Pod waiting', 'has ended', true, {}],
  ['with its Pod waiting', 'still runs', true, undefined],
])(
  'a step is not repeated from a backup %s, when it %s and the status never showed it',
  async (_, __, hasPod, report) => {
    const world = new World();
    const uid = await world.submit('run', work);
    await world.asks('run', 'ask');
    world.objects.intercept = holdBackStatuses;
    world.reports.set('work', report);
    world.answer('run', 'ask');
    await eventually(() => expect(world.executions).toEqual(['run/work']));
    if (report)
      await eventually(() => expect(world.objects.all(PODS)).toMatchObject([{ status: { phase: 'Succeeded' } }]));

    await world.whileStopped(async () => {
      const first = (await world.events(uid)).find(({ type }) => type === (hasPod ? 'AttemptStarted' : 'GateAnswered'));
      await world.db.collection('events').deleteMany({ end: { $gt: first.seq } });
      world.objects.intercept = undefined;
    });
    await world.shows('run', LOST);
    await world.isEmpty();
    expect(world.executions).toEqual(['run/work']);
  },
);

test('a lease is not granted while a Pod of a Run without a record may be working under it', async () => {
  const world = new World();
  await world.submit('busy', { steps: [{ name: 'work', script: 'sleep', leases }] });
  await world.shows('busy', { steps: [{ phase: 'Running' }] });
  world.isKubeletSilent = true;
  await world.whileStopped(() => world.db.dropDatabase());
  await world.submit('next', holder);

  const [{ metadata }] = world.objects.all(PODS);
  await world.shows('busy', LOST);
  await world.shows('next', { reason: 'Lease', message: expect.stringContaining(`Pod ${metadata.name}`) });
  world.isKubeletSilent = false;
  await world.asks('next', 'ask');
});

test('of two Runs whose records both show one lease as granted, one ends', async () => {
  const world = new World();
  await world.submit('first', holder);
  await world.asks('first', 'ask');
  const first = world.run('first');
  await world.whileStopped(async () => {
    await world.db.collection('leases').drop();
    await world.db.collection('runs').drop();
    await world.delete('first');
  });
  await world.submit('second', holder);
  await world.asks('second', 'ask');
  await world.whileStopped(async () => {
    await world.submit('first', holder);
    world.change('first', (run) => Object.assign(run, first));
  });

  const reasons = () => ['first', 'second'].map((name) => world.run(name).status.reason);
  await eventually(() => expect(reasons().sort()).toEqual(['Gate', 'LeaseLost']));
  await world.holders(reasons()[0] === 'Gate' ? 'first' : 'second');
});

test('a parent does not take a child for succeeded whose outputs the record has lost', async () => {
  const world = new World();
  await world.define('inner', { steps: [gate('ask')], outputs: { said: 'yes' } });
  await world.submit('parent', { steps: [{ name: 'call', subgraph: { workflow: 'inner' } }] });
  const [{ run: child }] = (await world.asks('parent', 'call/ask')).gates;
  await world.whileStopped(() =>
    world.change(child, ({ status }) =>
      Object.assign(status, { phase: 'Succeeded', finishedAt: new Date().toISOString() }),
    ),
  );
  await world.shows('parent', { phase: 'Failed', message: expect.stringContaining('Part of its record is gone') });
});

test('a Run object from a backup catches up with its record', async () => {
  const world = new World();
  world.reports.set('work', {});
  await world.submit('run', work);
  const status = await world.asks('run', 'ask');
  world.answer('run', 'ask');
  await world.asks('run', 'later');
  for (const old of [status, undefined]) {
    await world.whileStopped(() => world.change('run', (run) => Object.assign(run, { status: old })));
    await world.asks('run', 'later');
  }
  expect(world.executions).toEqual(['run/work']);
});

test('a Run whose status has no recordLength goes on', async () => {
  const world = new World();
  await world.submit('run', holder);
  const { recordLength } = await world.asks('run', 'ask');
  await world.whileStopped(() => world.change('run', ({ status }) => Reflect.deleteProperty(status, 'recordLength')));
  await world.shows('run', { recordLength });
  world.answer('run', 'ask');
  await world.shows('run', { phase: 'Succeeded' });
});

test('the command line sees a finished Run end before any operator has closed its restored record', async () => {
  const world = new World();
  const uid = await world.submit('run', holder);
  await world.asks('run', 'ask');
  await eventually(async () => expect(await world.record.runs.unfinished()).toHaveLength(1));
  const backup = await backUp(world.db, 'team');
  world.answer('run', 'ask');
  await world.shows('run', { phase: 'Succeeded' });
  await world.stop();
  await restore(world.db, backup);

  const ended = { type: 'RunEnded', phase: 'Succeeded' };
  expect((await readRun(world.access, 'run')).events.at(-1)).toMatchObject(ended);
  expect((await Array.fromAsync(followRun(world.access, { name: 'run', uid }))).at(-1).events.at(-1)).toMatchObject(
    ended,
  );
  expect(await listRuns(world.access, 10)).toMatchObject([{ status: { phase: 'Succeeded' } }]);
});

test('a damaged lease document is made again from the records', async () => {
  const world = new World();
  await world.submit('run', holder);
  await world.asks('run', 'ask');
  await world.whileStopped(() =>
    world.db.collection('leases').updateOne({}, { $set: { entries: [null, { id: 'x' }] } }),
  );
  await world.holders('run');
});
