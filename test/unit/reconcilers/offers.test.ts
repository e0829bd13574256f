import { expect, test } from 'vitest';
import { Dismissed } from '../../../src/protocol/desk.ts';
import { RunnerDesk } from '../../../src/reconcilers/run/desk.ts';
import { keyOf } from '../../../src/reconcilers/run/keys.ts';
import { pairUp, progressOfQueued } from '../../../src/reconcilers/run/queued.ts';
import { standingsOf } from '../../../src/reconcilers/run/standings.ts';
import { podCreated, rendered, run, sceneOf, started, stateAfter } from './support.ts';

const caller = { run, worker: 'pod' };
const waiting = [rendered(), podCreated];

function deskAfter(facts) {
  const nothing = () => {};
  const desk = new RunnerDesk(nothing, nothing, () => 0);
  if (facts) desk.post(keyOf(run), standingsOf(stateAfter(facts), {}, []));
  return desk;
}

test.each([
  [true, ['AttemptStarted']],
  [false, []],
])('a process is bound only if it has logged in: %s', async (mayOffer, types) => {
  const [desk, gone] = [deskAfter(), new AbortController()];
  const asked = desk.poll(caller, { process: 'p', started: false, mayOffer }, gone.signal);
  const scene = { ...sceneOf({ pod: { state: 'Running' } }), lines: desk.linesOf(keyOf(run)) };
  expect(progressOfQueued(stateAfter(waiting), scene).map(({ type }) => type)).toEqual(types);
  gone.abort();
  await asked;
});

const unproved = { process: 'p', started: false, mayOffer: false };
const { signal } = new AbortController();

test('a waiting runner that cannot log in is dismissed, and its attempt gets another Pod', async () => {
  await expect(deskAfter(waiting).poll(caller, unproved, signal)).rejects.toThrow(Dismissed);
  const [state, scene] = [stateAfter(waiting), sceneOf({ pod: { state: 'Ended', reason: 'Completed' } })];
  expect(progressOfQueued(state, scene)).toEqual([]);
  expect(pairUp(state, scene)).toMatchObject([{ job: { attempt: 1 }, name: undefined }]);
});

test('a runner that is bound already needs nothing but its process secret', async () => {
  expect(await deskAfter([...waiting, started]).poll(caller, unproved, signal)).toMatchObject({ kind: 'run' });
});
