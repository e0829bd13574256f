import { expect, test } from 'vitest';
import { taskKey } from '../../../src/engine/tasks.ts';
import { itemsOf } from '../../../src/views/items.ts';
import { parseTaskKey } from '../../../src/views/steps.ts';
import { runDetails } from '../../../src/views/text/runs.ts';
import { explanationLines } from '../../../src/views/text/why.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { eventsOf, plain, script, until } from './support.ts';

const workflow = { steps: [script('test', { forEach: { items: ['3.9', '3.10', { os: 'mac' }], parallelism: 2 } })] };
const events = await eventsOf(workflow, { steps: { test: [{ items: [{}, { exitCode: 2 }, {}] }] } });
const why = (record, name) => plain(explanationLines([explainStep(record, name)]));

test.each([{ step: 'a-b' }, { step: 'a', item: 0 }, { step: 'a', call: 2 }, { step: 'a', item: 10, call: 1 }])(
  'the printed name of %j is understood',
  (task) => expect(parseTaskKey(taskKey(task))).toEqual(task),
);

test('why explains one item, with its value', () => {
  expect(why(events, 'test[1]')).toEqual([
    'test[1]: Failed (NonZeroExit)',
    '  It ran because it is an entry step.',
    '  test[1] failed with exit code 2.',
    '    item = "3.10"',
  ]);
  expect(why(events, 'test')).toContain('    item = {"os":"mac"}');
  expect(why(until(events, 'ItemStarted', 'test'), 'test[2]')).toContain('  test[2] has not started.');
  expect(() => why(events, 'test[3]')).toThrow('Its items are 0 to 2.');
});

test('get lists the items with their values', () => {
  const lines = plain(runDetails({ name: 'r', namespace: 'n', status: {} }, 0, itemsOf(events)));
  expect(lines).toContainEqual(expect.stringMatching(/^test\[1\] +Failed +2 +"3.10"$/));
});
