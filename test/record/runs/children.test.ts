import { expect, test } from 'vitest';
import { eventually, gate, World } from '../world.ts';
import { phasesOf, runNamed, script, startRun, stepOf } from './support.ts';

const calling = (workflow, more = {}) => ({ steps: [{ name: 'call', subgraph: { workflow }, ...more }] });

/** Waits until a gate is asked by another Run than the one that asked it before. */
const asksAgain = (run, before) =>
  eventually(async () => expect((await run.gate(before.step)).run).not.toBe(before.run));

test('a child is cancelled with its parent, which waits for its clean-up', async () => {
  const world = new World();
  await world.define('tidying', { steps: [gate('ask'), script('tidy', { alwaysRun: true })] });
  world.reports.set('tidy', {});
  const run = await startRun(world, 'cancelled', calling('tidying'));
  const child = runNamed(world, (await run.gate()).run);
  await world.cancel('cancelled');
  expect(await run.finished()).toMatchObject({ phase: 'Cancelled' });
  expect(phasesOf(child.status())).toEqual({ ask: 'Cancelled', tidy: 'Succeeded' });
  await Promise.all([run.replays(), child.replays()]);
});

test('a deleted child fails its attempt, and the next attempt has a new one', async () => {
  const world = new World();
  await world.define('asking', { steps: [gate('ask')] });
  const run = await startRun(world, 'bereft', calling('asking', { retry: { limit: 1 } }));
  const first = await run.gate();
  await world.delete(first.run);
  await asksAgain(run, first);
  await world.delete((await run.gate()).run);
  expect(stepOf(await run.finished(), 'call')).toMatchObject({
    reason: 'SubgraphFailed',
    message: expect.stringContaining('deleted'),
  });
  await run.replays();
});

test("subgraphs over a step's output: each item has its own child and its own gate", async () => {
  const world = new World();
  await world.define('region', {
    arguments: [{ name: 'name' }],
    steps: [{ name: 'ask', gate: { question: 'Deploy to {{ args.name }}?' } }],
    outputs: { done: '{{ args.name }}' },
  });
  world.reports.set('list', { output: '[{"name": "eu"}, {"name": "us"}]' });
  const run = await startRun(world, 'children', {
    steps: [
      script('list', { next: ['each'] }),
      {
        name: 'each',
        forEach: { items: '{{ steps.list.output }}' },
        retry: { limit: 1 },
        subgraph: { workflow: 'region', arguments: { name: '{{ item.name }}' } },
      },
    ],
    outputs: { done: '{% for it in steps.each.output.results %}{{ it.output.done }};{% endfor %}' },
  });
  await world.shows('children', {
    gates: [{ step: 'each[0]/ask' }, { step: 'each[1]/ask', question: 'Deploy to us?' }],
  });
  await asksAgain(run, await run.answer('each[1]/ask', 'reject'));
  await run.answer('each[1]/ask');
  await run.answer('each[0]/ask');
  expect((await run.succeeds()).outputs).toEqual({ done: 'eu;us;' });
  expect((await run.events('ChildStarted')).map(({ item }) => item)).toEqual([0, 1, 1]);
  await run.replays();
});
