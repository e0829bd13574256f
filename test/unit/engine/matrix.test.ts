import { expect, test } from 'vitest';
import { replay } from '../../../src/simulation/replay.ts';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';
import { textOf } from '../../../src/views/line.ts';
import { Progress } from '../../../src/views/text/progress.ts';
import { ofType, play, sandbox, workflow } from './support.ts';

const over = (forEach) => workflow(['find -> test'], { test: { forEach } });
const itemsOf = ({ events }) => ofType(events, 'InputsRendered').find(({ inputs }) => inputs.items)?.inputs.items;
const range = (length) => Array.from({ length }, (_, at) => at);
const FOUND = { find: [{ stdout: '{"py": [3.10, 12345678901234567890]}' }] };

test.each([
  [
    { matrix: { os: ['a', 'b'], node: [22, 24] }, exclude: [{ node: 22, os: 'b' }] },
    ['{"node":22,"os":"a"}', '{"node":24,"os":"a"}', '{"node":24,"os":"b"}'],
  ],
  [{ matrix: { db: [{ a: 1, b: 2 }, { a: 2 }] }, exclude: [{ db: { b: 2, a: 1 } }] }, ['{"db":{"a":2}}']],
  [{ matrix: { os: ['a', 'b'] }, exclude: [{ os: "{{ 'b' }}" }] }, ['{"os":"a"}']],
  [{ matrix: '{{ steps.find.stdout | fromjson }}' }, ['{"py":3.10}', '{"py":12345678901234567890}']],
  [{ matrix: { py: '{{ (steps.find.stdout | fromjson).py }}' } }, ['{"py":3.10}', '{"py":12345678901234567890}']],
  [{ matrix: { os: ['a'], node: [] } }, []],
])('%j has the items %j', async (forEach, items) => {
  expect(checkWorkflow(over(forEach), {})).toEqual({ errors: [], warnings: [] });
  const run = await play(over(forEach), FOUND);
  expect([run.phase, itemsOf(run)]).toEqual(['Succeeded', items]);
});

test.each([
  [{}, /one of "items" and "matrix"/],
  [{ items: [1], matrix: { a: [1] } }, /one of "items" and "matrix"/],
  [{ items: [1], exclude: [{ a: 1 }] }, /only to a "matrix"/],
  [{ matrix: {} }, /a map of lists/],
  [{ matrix: { node: 24 } }, /matrix.node: Expected a list/],
  [{ matrix: { node: 'v{{ 1 }}' } }, /Only a lone/],
  [{ matrix: { a: ['{{ item }}'] } }, /no variable "item"/],
  [{ matrix: { a: range(1000), b: range(1000), c: range(1000) } }, /1000000000 combinations/],
  [{ matrix: { a: range(1000), b: ['x'.repeat(9000)] } }, /more than 8 MiB/],
  [{ matrix: { node: [22] }, exclude: [{ nod: 22 }] }, /no key "nod".*"node"/],
  [{ matrix: { node: [22] }, exclude: [{ node: '22' }] }, /same quotes/],
  [{ matrix: { node: [22] }, exclude: [{}] }, /values to leave out/],
  [{ matrix: { node: [22, 24] }, exclude: [{ node: 22 }], minSuccess: 2 }, /2 of 1 items/],
])('refusal %#', (forEach, message) => {
  expect(checkWorkflow(over(forEach), {}).errors.map(formatProblem)).toEqual([expect.stringMatching(message)]);
});

test.each([
  [
    JSON.stringify({ a: range(1000), b: range(1000), c: range(1000) }),
    /forEach.matrix: It has 1000000000 combinations/,
  ],
  ['[1]', /a map of lists/],
  ['{"a": 1,}', /the text is not JSON/],
])('a template that gives no matrix fails the step (%#)', async (stdout, message) => {
  const run = await play(over({ matrix: '{{ steps.find.stdout | fromjson }}' }), { find: [{ stdout }] });
  expect([run.reason, run.message]).toEqual(['TemplateError', expect.stringMatching(message)]);
});

const [BAD, SLOW] = [{ exitCode: 1 }, { secs: 50 }];

test.each([
  [{}, [BAD, SLOW, SLOW], ['NonZeroExit', '', '', '']],
  [{ failFast: true }, [BAD, SLOW, SLOW], ['NonZeroExit', 'Cancelled', 'Cancelled', 'Cancelled']],
  [{ failFast: true, minSuccess: 3 }, [BAD, SLOW, SLOW], ['NonZeroExit', '', '', '']],
  [{ failFast: true, minSuccess: 3 }, [BAD, SLOW, BAD, SLOW], ['NonZeroExit', 'Cancelled', 'NonZeroExit', 'Cancelled']],
])('with %j the items %j end as %j', async (fields, items, reasons) => {
  const run = await play(over({ matrix: { n: range(4) }, parallelism: 2, ...fields }), { test: [{ items }] });
  const { result } = ofType(run.events, 'VisitEnded').at(-1);
  expect(JSON.parse(result.output).results.map(({ reason }) => reason)).toEqual(reasons);
  expect(run.phase).toBe(fields.minSuccess && !reasons.includes('Cancelled') ? 'Succeeded' : 'Failed');
  expect((await replay(run.events, { sandbox, readStream: async () => '' })).divergence).toBeUndefined();
});

test('failFast waits for retries, starts no further item, and the items are shown by their values', async () => {
  const fields = { retry: { limit: 1 }, forEach: { matrix: { n: range(3) }, parallelism: 2, failFast: true } };
  const run = await play(workflow([], { test: fields }), { test: [{ items: [SLOW, BAD] }] });
  expect(ofType(run.events, 'AttemptQueued').map(({ item }) => item)).toEqual([0, 1, 1]);
  expect(ofType(run.events, 'ItemEnded').at(-1).result.message).toContain('failFast');
  expect(run).toMatchObject({
    reason: 'ItemsFailed',
    message: expect.stringContaining('first that failed is {"n":1}'),
  });
  const progress = new Progress();
  const lines = run.events.flatMap((event) => progress.lines(event)).map(textOf);
  expect(lines).toContainEqual(expect.stringContaining('test[0] {"n":0} was stopped'));
});
