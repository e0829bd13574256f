import { expect, test } from 'vitest';
import { readerOf } from '../../../src/metrics/events.ts';
import { replay, replayEdited } from '../../../src/simulation/replay.ts';
import { ofType, play, sandbox } from '../engine/support.ts';

const ports = { sandbox, readStream: async () => '' };
const spec = (spiral, more = {}) => ({
  steps: [{ name: 'work', agent: { harness: 'mini#small', prompt: 'Work.', spiral }, ...more }],
});
const spirals = { work: [{ spiral: true, secs: 100 }] };

test.each([
  [undefined, ['warn'], '', 100_000],
  [{ action: 'stop' }, ['stop'], 'Spiralling', 50_000],
  [{ action: 'ignore' }, [], '', 100_000],
])('a scripted spiral under %j is played, replayed and counted', async (spiral, actions, reason, at) => {
  const { events } = await play(spec(spiral), spirals);
  expect(ofType(events, 'SpiralDetected').map(({ action }) => action)).toEqual(actions);
  expect(ofType(events, 'VisitEnded')).toMatchObject([{ at, result: { reason } }]);
  expect((await replay(events, ports)).divergence).toBeUndefined();
  const counted = events.flatMap(readerOf('team')).filter(({ name, value }) => name === 'spirals_total' && value);
  expect(counted.map(({ labels }) => labels.action)).toEqual(actions);
});

test("a diagnosis is told of its own attempt's spiral, and of no earlier one", async () => {
  const workflow = { ...spec({ action: 'stop' }, { recover: true }), recovery: { harness: 'mini#doctor' } };
  const verdict = { action: 'retry', reasoning: 'Once more.' };
  const attempts = [{ spiral: true, verdict }, { exitCode: 1, verdict }, {}];
  const { events, phase } = await play(workflow, { work: [{ attempts }] });
  expect(ofType(events, 'Briefed').map(({ prompt }) => prompt.includes('<repeated_calls>'))).toEqual([true, false]);
  expect(phase).toBe('Succeeded');
});

test.each([
  [undefined, { action: 'stop' }, 'Failed', []],
  [undefined, { action: 'stop', repeats: 9 }, 'Succeeded', []],
  [{ action: 'stop' }, { action: 'stop' }, 'Failed', []],
  [{ action: 'stop' }, { action: 'warn' }, 'Succeeded', ['work']],
])('a spiral recorded under %j, replayed under %j', async (recorded, edited, phase, assumed) => {
  const { events } = await play(spec(recorded), spirals);
  expect(await replayEdited(events, spec(edited), ports)).toMatchObject({ phase, assumed });
});

test('only an agent can be given a spiral', async () => {
  await expect(play({ steps: [{ name: 'work', script: 'true' }] }, spirals)).rejects.toThrow('only an agent');
});
