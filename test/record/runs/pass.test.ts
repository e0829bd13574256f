import { expect, test } from 'vitest';
import { LABELS } from '../../../src/api/names.ts';
import { eventually, gate, World } from '../world.ts';
import { phasesOf, runNamed, script, startRun, stepOf } from './support.ts';

const podOf = (run, step) =>
  eventually(() => {
    const pod = run.pods().find(({ metadata }) => metadata.labels[LABELS.step] === step);
    expect(pod?.status?.phase).toBe('Running');
    return pod.metadata.name;
  });

test('a chain runs each command once and in order, passes its outputs on, and leaves no Pod', async () => {
  const world = new World();
  world.reports.set('a', { output: '{"word":"hello"}' }).set('b', {}).set('c', {});
  const run = await startRun(world, 'chain', {
    steps: [script('a', { next: ['b'] }), script('b', { next: ['c'] }), script('c')],
    outputs: { word: '{{ steps.a.output.word }}' },
  });
  expect((await run.succeeds()).outputs).toEqual({ word: 'hello' });
  expect(world.executions).toEqual(['chain/a', 'chain/b', 'chain/c']);
  await run.leavesNoPods();
  const events = await run.events();
  expect(events.map(({ seq }) => seq)).toEqual([...events.keys()]);
  await run.replays();
});

test("the next step's Pod starts early, and gets its command only when the step is due", async () => {
  const world = new World();
  world.reports.set('b', {});
  const run = await startRun(world, 'early', { steps: [script('a', { next: ['b'] }), script('b')] });
  const early = await podOf(run, 'b');
  await eventually(() => expect(world.executions).toEqual(['early/a']));
  world.reports.set('a', {});
  await run.succeeds();
  expect(await run.events('AttemptStarted')).toMatchObject([{ step: 'a' }, { step: 'b', worker: early }]);
});

test('an early Pod whose step is skipped goes without a command', async () => {
  const world = new World();
  const run = await startRun(world, 'skip', {
    steps: [script('a'), script('b')],
    edges: [{ from: 'a', to: 'b', condition: { script: 'exit_code == 0' } }],
  });
  await podOf(run, 'b');
  world.reports.set('a', { exitCode: 1 });
  expect(phasesOf(await run.finished())).toEqual({ a: 'Failed', b: 'Skipped' });
  await run.leavesNoPods();
  expect(world.executions).toEqual(['skip/a']);
});

test('a retry gets a Pod of its own, and the last attempt decides', async () => {
  const world = new World();
  const exitCodes = [3, 4, 0];
  world.reports.set('work', {
    get exitCode() {
      return exitCodes[world.executions.length - 1];
    },
  });
  const run = await startRun(world, 'flaky', { steps: [script('work', { retry: { limit: 2 } })] });
  await run.succeeds();
  const started = await run.events('AttemptStarted');
  expect(started.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
  expect(new Set(started.map(({ worker }) => worker)).size).toBe(3);
  await run.replays();
});

test('a gate in a loop asks afresh at each visit, also under the next operator', async () => {
  const world = new World();
  world.reports.set('work', {});
  const run = await startRun(world, 'loop', {
    entry: ['work'],
    steps: [script('work', { next: ['ask'] }), gate('ask')],
    edges: [{ from: 'ask', to: 'work', condition: { script: '!input.acknowledged' } }],
  });
  await run.answer('ask', 'reject');
  await world.shows('loop', { phase: 'Waiting', reason: 'Gate', gates: [{ step: 'ask', visit: 2 }] });
  await world.whileStopped(() => run.answer('ask'));
  await run.succeeds();
  expect((await run.events('GateAnswered')).map(({ input }) => input.option)).toEqual(['reject', 'approve']);
  expect(world.executions).toEqual(['loop/work', 'loop/work']);
  await run.replays();
});

test('a child takes arguments from its parent, and gives back its outputs', async () => {
  const world = new World();
  world.reports.set('work', {});
  await world.define('inner', {
    arguments: [{ name: 'count', type: 'int' }],
    steps: [script('work')],
    outputs: { next: '{{ args.count + 1 }}' },
  });
  const run = await startRun(world, 'outer', {
    steps: [{ name: 'call', subgraph: { workflow: 'inner', arguments: { count: '{{ 1 + 1 }}' } } }],
    outputs: { next: '{{ steps.call.output.next }}' },
  });
  expect((await run.succeeds()).outputs).toEqual({ next: '3' });
  const [{ child }] = await run.events('ChildStarted');
  expect(world.executions).toEqual([`${child.name}/work`]);
  await Promise.all([run.replays(), runNamed(world, child.name).replays()]);
});

test('a wait keeps its end across restarts of the operator, and has no Pod', async () => {
  const world = new World();
  const run = await startRun(world, 'soak', { steps: [{ name: 'soak', wait: { secs: 3600 } }, gate('aside')] });
  const waiting = { phase: 'Waiting', reason: 'Timer' };
  const { message } = stepOf(await world.shows('soak', { steps: [waiting, { reason: 'Gate' }] }), 'soak');

  // The answer shows that the next operator has looked at the Run, half an hour in.
  await world.whileStopped(async () => {
    world.skewMs = 1_800_000;
    await run.answer('aside');
  });
  await world.shows('soak', { steps: [{ ...waiting, message }, { phase: 'Succeeded' }] });

  await world.whileStopped(() => {
    world.skewMs = 3_600_000;
  });
  await run.succeeds();
  expect(await run.events('PodCreated')).toEqual([]);
  await run.replays();
});

test('a wait wakes its Run by itself', async () => {
  const world = new World();
  world.reports.set('after', {});
  const run = await startRun(world, 'brief', {
    steps: [{ name: 'pause', wait: { secs: 1 }, next: ['after'] }, script('after')],
  });
  expect(phasesOf(await run.succeeds())).toEqual({ pause: 'Succeeded', after: 'Succeeded' });
});
