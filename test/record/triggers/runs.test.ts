import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { ANNOTATIONS } from '../../../src/api/names.ts';
import { runNamed, script, startRun } from '../runs/support.ts';
import { eventually, gate, World } from '../world.ts';
import { addTrigger, instant } from './support.ts';

const ALL = ['Started', 'GateOpened', 'Succeeded', 'Failed', 'Cancelled'];

/** A Trigger that keeps its deliveries and starts nothing. */
async function listen(world, runs = {}, name = 'listener', namespace = undefined) {
  const spec = { runs: { events: ALL, ...runs }, when: 'event.run.name == "none"', run: { workflow: instant() } };
  const trigger = await addTrigger(world, name, spec, namespace);
  async function heard() {
    const found = (await trigger.deliveries()).map(({ id }) =>
      world.record.deliveries.find(namespace ?? 'team', name, id),
    );
    return (await Promise.all(found)).map(({ eventJson }) => JSON.parse(eventJson));
  }
  const hears = (...lines) =>
    eventually(async () => {
      const events = await heard();
      expect(events.map(({ type, run }) => `${run?.name} ${type}`)).toEqual(lines);
      return events;
    });
  return { ...trigger, hears };
}

const named = (world, name, workflow, rest = {}) =>
  world.submit(name, undefined, { workflowRef: { name: workflow }, ...rest });

test("a Trigger hears of a Run's start, gate and end, and only in its namespace", async () => {
  const world = new World({ runUrl: 'https://sluice.example/{name}' });
  const [all, elsewhere] = [await listen(world), await listen(world, {}, 'other', 'elsewhere')];
  const some = await listen(world, { workflow: 'ship', events: ['Succeeded', 'Cancelled'] }, 'some');
  await world.define('ship', {
    arguments: [{ name: 'to', default: 'prod' }],
    steps: [{ name: 'ask', gate: { question: 'Ship to {{ args.to }}?' } }],
    outputs: { by: '{{ steps.ask.input.by }}' },
  });
  await named(world, 'one', 'ship');
  await runNamed(world, 'one').answer('ask');
  const { startedAt } = await runNamed(world, 'one').succeeds();
  await (await startRun(world, 'two', { steps: [gate('ask')] })).gate('ask');
  await world.cancel('two');

  const [started, asked, ended] = await all.hears(
    ...['one Started', 'one GateOpened', 'one Succeeded', 'two Started', 'two GateOpened', 'two Cancelled'],
  );
  const run = { name: 'one', namespace: 'team', workflow: 'ship', parent: '', arguments: { to: 'prod' }, startedAt };
  const url = 'https://sluice.example/one';
  expect(started).toEqual({ type: 'Started', run: { ...run, url, outputs: {}, reason: '', message: '' }, gate: null });
  expect(asked.gate).toMatchObject({ step: 'ask', run: 'one', visit: 1, question: 'Ship to prod?' });
  expect(ended.run).toMatchObject({ ...run, outputs: { by: 'approver' }, reason: 'Succeeded' });
  await some.hears('one Succeeded');
  await elsewhere.hears();
});

test('a Trigger hears nothing from before its time, and all from then on', async () => {
  const world = new World();
  const old = await startRun(world, 'old', { steps: [gate('ask')] });
  await old.gate('ask');
  let trigger: Awaited<ReturnType<typeof listen>>;
  await world.whileStopped(async () => {
    trigger = await listen(world);
    trigger.edit({}, { [ANNOTATIONS.scheduledSince]: new Date().toISOString() });
    await old.answer('ask');
  });
  await trigger.hears('old Succeeded');
});

test('each event starts one Run, wherever the operator crashes', async () => {
  const world = new World();
  await world.define('work', instant());
  const run = { workflow: instant({ arguments: [{ name: 'of' }] }), arguments: { of: '{{ event.run.name }}' } };
  const trigger = await addTrigger(world, 'after', { runs: { workflow: 'work', events: ['Succeeded'] }, run });
  const crashes = {
    'before-listing': () => [world.store.feed, 'fill'],
    'before-storing': () => [world.store.deliveries, 'add'],
    'before-saving': () => [world.store.feed, 'save'],
  };
  for (const [name, place] of Object.entries(crashes)) {
    const failing = vi.spyOn(...place()).mockRejectedValue(new Error('A crash.'));
    await named(world, name, 'work');
    await runNamed(world, name).succeeds();
    await eventually(() => expect(failing).toHaveBeenCalled());
    await world.whileStopped(() => {});
    await eventually(() => expect(trigger.runs().map(({ spec }) => spec.arguments.of)).toContain(name));
  }
  await world.whileStopped(() => world.db.collection('feedReaders').deleteMany());
  await named(world, 'last', 'work');
  await eventually(() =>
    expect(trigger.runs().map(({ spec }) => spec.arguments.of)).toEqual([...Object.keys(crashes), 'last']),
  );
  expect(await trigger.deliveries()).toHaveLength(4);
});

test('a Trigger that cannot take more holds up no other, and loses nothing', async () => {
  const world = new World();
  const [full, other] = [await listen(world, {}, 'full'), await listen(world)];
  const { add } = world.store.deliveries;
  const refusing = vi
    .spyOn(world.store.deliveries, 'add')
    .mockImplementation((it, arrival) =>
      it.metadata.name === 'full' ? Promise.reject(new Error('Full.')) : add(it, arrival),
    );
  await world.submit('one', instant());
  await other.hears('one Started', 'one Succeeded');
  await full.hears();
  refusing.mockRestore();
  await full.hears('one Started', 'one Succeeded');
});

test('refused, deleted and aborted Runs count, and debugging ones do not', async () => {
  const world = new World();
  const [trigger, any] = [
    await listen(world, { workflow: 'work' }),
    await listen(world, { events: ['Failed'] }, 'any'),
  ];
  await world.submit('debug', undefined, { debugOf: { name: 'absent', step: 'a', command: ['sh'] } });
  await runNamed(world, 'debug').finished();
  await named(world, 'deleted', 'work');
  await eventually(async () => expect(await world.record.runs.find('team', 'deleted')).toBeDefined());
  await world.delete('deleted');
  await trigger.hears('deleted Cancelled');

  await world.define('work', { steps: [gate('ask')] });
  await named(world, 'refused', 'work', { arguments: { absent: 'x' } });
  const [, refused] = await trigger.hears('deleted Cancelled', 'refused Failed');
  expect(refused.run).toMatchObject({ reason: 'InvalidArguments', arguments: { absent: 'x' }, startedAt: '' });

  const uid = await named(world, 'damaged', 'work');
  const before = ['deleted Cancelled', 'refused Failed', 'damaged Started', 'damaged GateOpened'];
  await trigger.hears(...before);
  await world.whileStopped(() => world.db.collection('events').deleteMany({ uid }));
  expect((await trigger.hears(...before, 'damaged Failed')).at(-1).run.reason).toBe('RecordLost');
  await any.hears('refused Failed', 'damaged Failed');
});

test('a Run in a concurrency group starts when its turn comes, and one that is skipped only ends', async () => {
  const world = new World();
  const trigger = await listen(world, { events: ['Started', 'Succeeded', 'Cancelled'] });
  const inGroup = (name, workflow, onConflict) =>
    startRun(world, name, workflow, { concurrency: { group: 'g', onConflict } });
  const first = await inGroup('first', { steps: [gate('ask')] });
  await first.gate('ask');
  await (await inGroup('skipped', instant(), 'skip')).finished();
  const second = await inGroup('second', instant());
  await world.shows('second', { recordLength: expect.any(Number) });
  await first.answer('ask');
  const { startedAt } = await second.succeeds();
  const events = await trigger.hears(
    'first Started',
    'skipped Cancelled',
    'first Succeeded',
    'second Started',
    'second Succeeded',
  );
  expect(events[1].run).toMatchObject({ reason: 'Skipped', startedAt: '' });
  expect(events.slice(3).map(({ run }) => run.startedAt)).toEqual([startedAt, startedAt]);
});

test("a child's gate is announced once, as a gate of the outermost Run that fits", async () => {
  const world = new World();
  const gates = (name, workflow) => listen(world, { workflow, events: ['GateOpened'] }, name);
  const [any, outer, inner] = [await gates('any'), await gates('outer', 'release'), await gates('inner', 'deploy')];
  await world.define('deploy', { steps: [gate('approve')] });
  await world.define('release', { steps: [{ name: 'prod', subgraph: { workflow: 'deploy' } }] });
  await named(world, 'one', 'release');
  const listed = await runNamed(world, 'one').answer('prod/approve');
  await runNamed(world, 'one').succeeds();

  for (const trigger of [any, outer]) expect((await trigger.hears('one GateOpened'))[0].gate).toEqual(listed);
  const [own] = await inner.hears(`${listed.run} GateOpened`);
  expect([own.run.parent, own.gate]).toEqual(['one', { ...listed, step: 'approve' }]);
});

test.each([
  ['succeed', 'Succeeded', {}],
  ['are refused', 'Failed', { arguments: { absent: 'x' } }],
])('a chain of Runs that %s ends after five, and its deliveries say so', async (_, type, rest) => {
  const world = new World();
  await world.define('link', instant());
  const trigger = await addTrigger(world, 'again', {
    runs: { events: [type] },
    run: { workflowRef: { name: 'link' }, ...rest },
  });
  await named(world, 'first', 'link', rest);
  await eventually(async () => expect((await trigger.deliveries()).at(-1)?.outcome?.reason).toBe('ChainTooDeep'));
  expect(trigger.runs()).toHaveLength(LIMITS.triggerDepth);
});

test('a question is masked, and outputs that are too large for an event are cut', async () => {
  const world = new World();
  const trigger = await listen(world, { events: ['GateOpened', 'Succeeded'] });
  vi.spyOn(world.store.logs, 'text').mockResolvedValue('***');
  vi.spyOn(world.store.logs, 'unmasked').mockImplementation(async (_uid, _worker, stream) =>
    stream === 'stdout'
      ? { text: 'made-up-token', secrets: ['made-up-token'] }
      : { text: 'x'.repeat(LIMITS.renderedBytes - 10), secrets: [] },
  );
  world.reports.set('mint', {});
  const run = await startRun(world, 'one', {
    steps: [script('mint', { next: ['ask'] }), { name: 'ask', gate: { question: 'Use {{ steps.mint.stdout }}?' } }],
    outputs: { large: '{{ steps.mint.stderr }}' },
  });
  await run.answer('ask');
  const [asked, ended] = await trigger.hears('one GateOpened', 'one Succeeded');
  expect(asked.gate.question).toBe('Use ***?');
  expect(ended.run.outputs.large.length).toBeLessThan(5000);
});

test('an event whose record is gone shows as missed, and holds up no other', async () => {
  const world = new World();
  const trigger = await listen(world, { events: ['Succeeded'] });
  vi.spyOn(world.store.feed, 'read').mockResolvedValue([]);
  const uid = await world.submit('gone', instant());
  await runNamed(world, 'gone').succeeds();
  await eventually(async () => expect(await world.record.feed.read('team', 0)).toHaveLength(2));
  await world.whileStopped(() => world.db.collection('events').deleteMany({ uid }));
  await world.submit('next', instant());
  await trigger.hears('undefined undefined', 'next Succeeded');
  await trigger.shows({ lastError: { reason: 'RecordLost', message: expect.stringContaining('"gone"') } });
});
