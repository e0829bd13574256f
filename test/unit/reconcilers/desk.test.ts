import { expect, test } from 'vitest';
import { Dismissed } from '../../../src/protocol/desk.ts';
import { RunnerDesk } from '../../../src/reconcilers/run/desk.ts';
import { keyOf } from '../../../src/reconcilers/run/keys.ts';
import { standingsOf } from '../../../src/reconcilers/run/standings.ts';
import { attempt, podCreated, rendered, run, started, stateAfter } from './support.ts';

const caller = { run, worker: 'pod' };
const running = [rendered(), podCreated, started];
const ended = [...running, { type: 'AttemptEnded', ...attempt, result: { exitCode: 0, reason: '', worker: 'pod' } }];
const { signal } = new AbortController();

/** A runner reports, and its result is recorded. */
async function reported(resting) {
  const nothing = () => {};
  const desk = new RunnerDesk(nothing, nothing, () => 0);
  const post = (facts, names) => desk.post(keyOf(run), standingsOf(stateAfter(facts), {}, names));
  post(running, []);
  const receipt = desk.report(caller, { process: 'p', exitCode: 0 }, signal);
  await expect.poll(() => desk.linesOf(keyOf(run)).get('pod').report).toBeDefined();
  post(ended, resting);
  return { desk, post, receipt: await receipt };
}

test('a runner that need not rest is dismissed with its report', async () => {
  const { desk, receipt } = await reported([]);
  expect(receipt).toEqual({ rest: false });
  await expect(desk.poll(caller, { process: 'p', started: true }, signal)).rejects.toThrow(Dismissed);
});

test('a resting runner may do nothing but wait to be dismissed', async () => {
  const { desk, post, receipt } = await reported(['pod']);
  expect(receipt).toEqual({ rest: true });
  await expect(desk.poll(caller, { process: 'p', started: false }, signal)).rejects.toThrow(Dismissed);
  await expect(desk.attemptOf(caller, 'p', signal)).rejects.toThrow(Dismissed);
  await expect(desk.grantOf(caller, 'p', signal)).rejects.toThrow(Dismissed);
  expect(await desk.poll(caller, { process: 'p', started: true }, AbortSignal.timeout(1))).toEqual({ kind: 'wait' });
  const waiting = desk.poll(caller, { process: 'p', started: true }, signal);
  post(ended, []);
  await expect(waiting).rejects.toThrow(Dismissed);
});
