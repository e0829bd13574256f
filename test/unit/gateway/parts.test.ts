import { expect, test } from 'vitest';
import { catalogue } from '../../../src/api/catalogue.ts';
import { tally } from '../../../src/record/verdicts.ts';
import { toolAnswerOf } from '../../../src/server/runner/tools.ts';
import { CATALOGUE } from '../../e2e/support/models.ts';

test.each([
  [{ provider: 'nobody' }, 'the provider "nobody", which is not listed'],
  [{ harnesses: ['claude'] }, 'neither built in nor listed'],
  [{ harnesses: ['codex'] }, '"codex" does not speak anthropic-messages'],
])('a catalogue with the model %j is refused', (change, message) => {
  const { error } = catalogue.safeParse({ ...CATALOGUE, models: [{ ...CATALOGUE.models[0], ...change }] });
  expect(error.issues.map((issue) => issue.message)).toEqual([expect.stringContaining(message)]);
});

test.each([
  [
    { exitCode: 0, reason: '' },
    { isError: false, text: 'out' },
  ],
  [
    { exitCode: 0, reason: '', output: '{"a":1}' },
    { isError: false, text: '{"a":1}' },
  ],
  [
    { exitCode: 3, reason: 'NonZeroExit' },
    { isError: true, text: 'The tool exited with code 3.\nout\nerr' },
  ],
  [
    { exitCode: 124, reason: 'TimedOut', message: 'Too slow.' },
    { isError: true, text: 'Too slow.\nout\nerr' },
  ],
])("a capsule's result %j reaches the model", async (result, answer) => {
  expect(await toolAnswerOf(result, async (stream) => stream.slice(3))).toEqual(answer);
});

test("a capsule's long output keeps its start, and that of a failure its end", async () => {
  const read = async () => `start${'x'.repeat(100_000)}end`;
  const [good, bad] = await Promise.all(['', 'Failed'].map((reason) => toolAnswerOf({ exitCode: 1, reason }, read)));
  expect(good.text).toMatch(/^startx{32763}\n\[67240 more characters\]$/);
  expect(bad.text).toMatch(/earlier characters\]\nx{8189}end$/);
});

test('verdicts are counted by how their own visit or item ended', () => {
  const task = { uid: 'a', step: 's', visit: 1 };
  const verdict = (where, action = 'retry', source = 'model') => ({
    ...task,
    ...where,
    type: 'Diagnosed',
    diagnosis: { action, source },
  });
  const marks = [
    verdict({ item: 0 }),
    verdict({ item: 0 }),
    verdict({ item: 1 }, 'abandon-human', 'synthetic'),
    verdict({ uid: 'b' }),
    { ...task, item: 0, type: 'ItemEnded', result: { reason: '' } },
    { ...task, item: 1, type: 'ItemEnded', result: { reason: 'NeedsHuman' } },
    { ...task, type: 'VisitEnded', result: { reason: 'ItemsFailed' } },
  ];
  expect(tally(marks)).toEqual([
    { action: 'abandon-human', source: 'synthetic', outcome: 'failed', count: 1 },
    { action: 'retry', source: 'model', outcome: 'pending', count: 1 },
    { action: 'retry', source: 'model', outcome: 'succeeded', count: 2 },
  ]);
});
