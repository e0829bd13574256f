import { expect, test } from 'vitest';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { ofType, play, workflow } from './support.ts';

const each = (forEach, more = {}) =>
  workflow(['each -> after'], { each: { script: 'echo {{ item }}', forEach, ...more } });
const scripted = (...items) => ({ each: [{ items }] });
const outputOf = ({ events }) => JSON.parse(ofType(events, 'VisitEnded')[0].result.output);
const standings = ({ events }) => projectStatus(fold(events)).steps.map(({ phase, reason }) => reason ?? phase);

test("results are in the items' order, whichever ends first", async () => {
  const run = await play(each({ items: ['a', { b: 1 }] }), scripted({ secs: 5, output: 1 }, { output: 2 }));
  expect(ofType(run.events, 'ItemEnded').map(({ item }) => item)).toEqual([1, 0]);
  expect(outputOf(run)).toEqual({
    results: [
      { item: 'a', exit_code: 0, reason: '', output: 1 },
      { item: { b: 1 }, exit_code: 0, reason: '', output: 2 },
    ],
    succeeded: 2,
    failed: 0,
  });
});

test('an item starts as soon as there is room', async () => {
  const run = await play(each({ items: [1, 2, 3, 4], parallelism: 2 }), scripted({ secs: 5 }, { secs: 2 }));
  expect(ofType(run.events, 'ItemStarted').map(({ at }) => at / 1000)).toEqual([0, 0, 2, 4]);
  expect(run.started.after).toEqual([6]);
});

test.each([
  [[1, 2, 3], undefined, 'ItemsFailed'],
  [[1, 2, 3], 3, 'ItemsFailed'],
  [[1, 2, 3], 2, 'Succeeded'],
  [[1], 0, 'Succeeded'],
  [[], undefined, 'Succeeded'],
  [[], 2, 'ItemsFailed'],
])('of %j the first fails: with minSuccess %s that is %s', async (items, minSuccess, reason) => {
  const run = await play(each({ items, minSuccess, parallelism: 1 }), scripted({ exitCode: 7 }, {}));
  expect(run.reason).toBe(reason);
  expect(outputOf(run).results.map((it) => it.exit_code)).toEqual(items.map((_, at) => (at === 0 ? 7 : 0)));
});

test('only the item that failed is tried again', async () => {
  const run = await play(each({ items: [1, 2] }, { retry: { limit: 2 } }), scripted({}, { exitCode: 1 }));
  expect(ofType(run.events, 'AttemptStarted').map((it) => `${it.item}/${it.attempt}`)).toEqual([
    '0/1',
    '1/1',
    '1/2',
    '1/3',
  ]);
});

test('a cancel stops the running items and starts no more', async () => {
  const run = await play(each({ items: [1, 2, 3, 4], parallelism: 2 }), scripted({}, { secs: 9 }), 3);
  expect(ofType(run.events, 'ItemEnded').map(({ result }) => result.reason)).toEqual(['', 'Cancelled', 'Cancelled']);
  expect(standings(run)).toEqual(['Cancelled', 'RunStopped']);
});

test('after a cancel, a branch that was already ruled out counts as not reached', async () => {
  const spec = workflow(['a -> b', 'a -> c if exit_code == 1', 'c -> d', 'b -> e']);
  expect(standings(await play(spec, { b: [{ secs: 9 }] }, 3))).toEqual([
    'Succeeded',
    'Cancelled',
    'NotReached',
    'NotReached',
    'RunStopped',
  ]);
});

test("items come from an earlier step, and later steps read all items' stdout", async () => {
  const spec = workflow(['list -> each', 'each -> after if stdout == "xy"'], {
    each: { env: { NAME: '{{ item.name }}' }, forEach: { items: '{{ steps.list.output }}' } },
  });
  const list = [{ output: [{ name: 'p' }, { name: 'q' }] }];
  const run = await play(spec, { list, ...scripted({ stdout: 'x', secs: 2 }, { stdout: 'y' }) });
  const rendered = ofType(run.events, 'InputsRendered').filter(({ item }) => item !== undefined);
  expect(rendered.map(({ inputs }) => inputs.env.NAME)).toEqual(['p', 'q']);
  expect(run.started.after).toEqual([3]);
});

test.each([
  ['{{ "text" }}', 'is not a list'],
  [Array(1001).fill(0), 'the limit is 1000'],
])('items that are no list, or too many, fail the step before any starts (%#)', async (items, message) => {
  const run = await play(each({ items }));
  expect(run).toMatchObject({ reason: 'TemplateError', message: expect.stringContaining(message) });
  expect(ofType(run.events, 'ItemStarted')).toEqual([]);
});

test('no further item starts once the outputs are too large together', async () => {
  const run = await play(each({ items: [1, 2, 3, 4, 5], parallelism: 1 }), {
    each: [{ output: 'x'.repeat(2_000_000) }],
  });
  expect(run.reason).toBe('InvalidOutput');
  expect(ofType(run.events, 'ItemStarted')).toHaveLength(2);
});
