import { describe, expect, test } from 'vitest';
import { ApiError } from '../../../src/controller/errors.ts';
import { endedChildren } from '../../../src/reconcilers/run/child-endings.ts';
import { endOfAttempt } from '../../../src/reconcilers/run/endings.ts';
import { pairUp, progressOfQueued } from '../../../src/reconcilers/run/queued.ts';
import { factsOfRefusal } from '../../../src/reconcilers/run/refusals.ts';
import { attempt, cancel, gist, podCreated, rendered, run, sceneOf, started, stateAfter } from './support.ts';

const pod = { state: 'Running' };
const killed = { type: 'AttemptKilled', ...attempt, result: { exitCode: 137, reason: '' } };

test.each([
  [[], { pod }, ''],
  [[], { pod, line: { report: { exitCode: 3 } } }, 'AttemptEnded 3'],
  [[], { pod, line: { report: { exitCode: 137 } } }, 'AttemptKilled 137'],
  [[], { pod, line: { report: { exitCode: 143, interruption: 'TimedOut' } } }, 'AttemptEnded 124 TimedOut'],
  [[], { pod, line: { report: { exitCode: 143, interruption: 'Terminated' } } }, 'AttemptEnded 125 PodLost'],
  [[], { pod, line: { report: { exitCode: 4, interruption: 'InvalidOutput' } } }, 'AttemptEnded 4 InvalidOutput'],
  [[], {}, 'AttemptEnded 125 PodLost'],
  [[], { pod: { state: 'Terminating', deletedBy: 5000 }, secs: 4 }, ''],
  [[], { pod: { state: 'Terminating', deletedBy: 5000 }, secs: 5 }, 'AttemptEnded 125 PodLost lingers'],
  [[], { pod, secs: 89 }, ''],
  [[], { pod, secs: 91 }, 'AttemptEnded 124 TimedOut lingers'],
  [[killed], { pod }, ''],
  [[killed], { pod: { state: 'Ended', oomKilled: true } }, 'AttemptEnded 137 OOMKilled'],
  [[killed], { pod, secs: 15 }, 'AttemptEnded 137'],
  [[cancel], {}, 'AttemptEnded 143 Cancelled'],
  [[cancel], { pod, secs: 31 }, 'AttemptEnded 143 Cancelled lingers'],
])('a running attempt, case %#: %j %j gives "%s"', (facts, scene, expected) => {
  const state = stateAfter([rendered({ timeoutSecs: 60 }), podCreated, started, ...facts]);
  expect(gist(endOfAttempt(state.jobs.get('a'), 'pod', 60, sceneOf(scene)))).toBe(expected);
});

test.each([
  [{ exitCode: 141 }, /^Exit code 141 is SIGPIPE.*cat >\/dev\/null/],
  [{ exitCode: 141, interruption: 'CheckFailed', message: 'The check failed.' }, /^The check failed. .*SIGPIPE/],
])('the report %j names the closed pipe', (report, message) => {
  const job = stateAfter([rendered(), podCreated, started]).jobs.get('a');
  const [{ result }] = endOfAttempt(job, 'pod', 60, sceneOf({ pod, line: { report } }));
  expect(result).toMatchObject({ exitCode: 141, message: expect.stringMatching(message) });
});

describe('a queued attempt', () => {
  test.each([
    [{ pod, line: { requests: new Set([{ offer: 'p' }]) } }, 'AttemptStarted'],
    [{ pod: { state: 'Unscheduled' }, secs: 1 }, ''],
    [{ pod: { state: 'Unscheduled' }, secs: 9999 }, 'AttemptWaiting Unschedulable'],
    [{ pod: { state: 'StartError' }, secs: 29 }, ''],
    [{ pod: { state: 'StartError' }, secs: 30 }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'StartError', hopeless: true } }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'Starting' }, secs: 600 }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'Ended', reason: 'Error' } }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'Ended', reason: 'Evicted' } }, ''],
  ])('in %j gives "%s"', (scene, expected) => {
    const state = stateAfter([rendered(), podCreated, { ...podCreated, type: 'PodChanged', state: scene.pod.state }]);
    expect(gist(progressOfQueued(state, sceneOf(scene)))).toBe(expected);
  });

  test.each([
    [[], 1],
    [['a lease above'], 0],
  ])('within %j, beside an attempt that may still run, wants %i Pods', (within, pods) => {
    const lost = { type: 'AttemptEnded', ...attempt, result: { exitCode: 125, reason: 'PodLost' }, lingers: true };
    const state = stateAfter([rendered(), podCreated, started, lost], {
      step: { retry: { limit: 1 } },
      pinned: { within },
    });
    expect(pairUp(state, sceneOf({ pod }))).toHaveLength(pods);
  });

  const refused = (code, message) =>
    gist(factsOfRefusal(attempt, Object.assign(Object.create(ApiError.prototype), { code, message })));

  test('waits for a quota, fails on a lasting refusal, and tries again after a passing one', () => {
    expect(refused(403, 'pods "p" is forbidden: exceeded quota: q')).toBe('AttemptWaiting QuotaExceeded');
    expect(refused(403, 'violates PodSecurity')).toBe('AttemptEnded 125 StartFailed');
    expect(() => refused(403, 'serviceaccount "default" not found')).toThrow('serviceaccount');
    expect(() => refused(503, 'unavailable')).toThrow('unavailable');
  });
});

describe('a child Run', () => {
  const childStarted = { type: 'ChildStarted', ...attempt, child: { ...run, name: 'child', uid: 'c' } };
  const ended = (phase, more = {}) => ({
    state: { ending: { phase, message: '' }, start: { parent: { run } }, live: new Map(), ...more },
  });
  const busy = { live: new Map([['pod', {}]]) };
  const left = { type: 'AttemptEnded', ...attempt, result: { exitCode: 1, reason: 'SubgraphFailed' }, lingers: true };

  test.each([
    [[], { run: {} }, ''],
    [[], ended('Succeeded'), 'AttemptEnded 0'],
    [[], ended('Succeeded', { start: {} }), 'AttemptEnded 1 SubgraphFailed'],
    [[], ended('Succeeded', { outputs: { values: { big: 'x'.repeat(2 ** 21) } } }), 'AttemptEnded 1 InvalidOutput'],
    [[], ended('Cancelled'), 'AttemptEnded 1 SubgraphFailed'],
    [[], ended('Failed', { stop: 'TimedOut' }), 'AttemptEnded 124 TimedOut'],
    [[], ended('Failed', busy), 'AttemptEnded 1 SubgraphFailed lingers'],
    [[], { run: { status: { finishedAt: 'then' } } }, 'AttemptEnded 1 SubgraphFailed'],
    [[cancel], ended('Cancelled'), 'AttemptEnded 143 Cancelled'],
    [[left], ended('Failed', busy), ''],
    [[left], ended('Failed'), 'WorkerStopped'],
  ])('case %#', (facts, child, expected) => {
    expect(gist(endedChildren(stateAfter([rendered(), childStarted, ...facts]), sceneOf({ child })))).toBe(expected);
  });
});
