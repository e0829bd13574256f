import { expect, test } from 'vitest';
import { replay, replayEdited } from '../../../src/simulation/replay.ts';
import { play, sandbox, workflow } from './support.ts';

const spec = workflow(['a -> b if stdout.contains("B")', 'a -> c if !stdout.contains("B")']);
const portsWith = (stdout) => ({ sandbox, readStream: async () => stdout });
const recorded = async () => (await play(spec, { a: [{ stdout: 'B' }] })).events;

test('it notices a decision that the engine would not make', async () => {
  const events = (await recorded()).map((event) => (event.type === 'RunEnded' ? { ...event, phase: 'Failed' } : event));
  const { divergence } = await replay(events, portsWith('B'));
  expect(divergence).toMatchObject({
    seq: events.length - 1,
    recorded: { phase: 'Failed' },
    derived: { phase: 'Succeeded' },
  });
});

test('it notices a decision that is missing', async () => {
  const { divergence } = await replay((await recorded()).slice(0, -1), portsWith('B'));
  expect(divergence).toMatchObject({ recorded: undefined, derived: { type: 'RunEnded' } });
});

test('it evaluates conditions again, on the recorded logs', async () => {
  expect(await replay(await recorded(), portsWith('B'))).toEqual({ decisions: expect.any(Number), conditions: 2 });
  expect((await replay(await recorded(), portsWith('C'))).divergence.recorded.type).toBe('ConditionsEvaluated');
});

test('an unedited workflow goes the same way', async () => {
  expect(await replayEdited(await recorded(), spec, portsWith('B'))).toEqual({
    differences: [],
    assumed: [],
    phase: 'Succeeded',
  });
});

test('an edited workflow shows where it would have gone, and what that assumes', async () => {
  const edited = workflow(['a -> b if stdout.contains("X")', 'a -> c if !stdout.contains("X")']);
  expect(await replayEdited(await recorded(), edited, portsWith('B'))).toEqual({
    differences: [
      'It would not follow a → b (after visit 1).',
      'It would not start b (visit 1).',
      'It would follow a → c (after visit 1).',
      'It would start c (visit 1).',
    ],
    assumed: ['c'],
    phase: 'Succeeded',
  });
});

test('it takes the verdict of a condition that read a masked value as given', async () => {
  const mask = (event) => ({ ...event, verdicts: event.verdicts?.map((verdict) => ({ ...verdict, masked: true })) });
  expect((await replay((await recorded()).map(mask), portsWith('***'))).divergence).toBeUndefined();
});
