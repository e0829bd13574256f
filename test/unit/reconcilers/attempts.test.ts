import { describe, expect, test } from 'vitest';
import { ApiError } from '../../../src/controller/errors.ts';
import { observePod } from '../../../src/pods/index.ts';
import { endedChildren } from '../../../src/reconcilers/run/children/endings.ts';
import { endOfAttempt } from '../../../src/reconcilers/run/pods/endings.ts';
import { factsOfRefusal } from '../../../src/reconcilers/run/pods/refusals.ts';
import { pairUp, progressOfQueued } from '../../../src/reconcilers/run/scheduling/queued.ts';
import { attempt, cancel, gist, observationOf, podCreated, rendered, run, started, stateAfter } from './support.ts';

const pod = { state: 'Running' };
const deleted = { state: 'Terminating', removal: 'It was deleted.' };
const limits = { timeoutSecs: 60, graceSecs: 100 };
const killed = { type: 'AttemptKilled', ...attempt, result: { exitCode: 137, reason: '' } };

test.each([
  [[], { pod }, ''],
  [[], { pod, connection: { report: { exitCode: 3 } } }, 'AttemptEnded 3'],
  [[], { pod, connection: { report: { exitCode: 137 } } }, 'AttemptKilled 137'],
  [[], { pod, connection: { report: { exitCode: 143, interruption: 'TimedOut' } } }, 'AttemptEnded 124 TimedOut'],
  [
    [],
    { pod: deleted, connection: { report: { exitCode: 143, interruption: 'Terminated' } } },
    'AttemptEnded 125 PodLost',
  ],
  [[], { pod, connection: { report: { exitCode: 4, interruption: 'InvalidOutput' } } }, 'AttemptEnded 4 InvalidOutput'],
  [[], {}, 'AttemptEnded 125 PodLost'],
  [[], { pod: { ...deleted, deletedBy: 5000 }, secs: 4 }, ''],
  [[], { pod: { ...deleted, deletedBy: 5000 }, secs: 5 }, 'AttemptEnded 125 PodLost lingers'],
  [[], { pod, secs: 184 }, ''],
  [[], { pod, secs: 186 }, 'AttemptEnded 124 TimedOut lingers'],
  [[killed], { pod }, ''],
  [[killed], { pod: { state: 'Ended', oomKilled: true } }, 'AttemptEnded 137 OOMKilled'],
  [[killed], { pod, secs: 15 }, 'AttemptEnded 137'],
  [[cancel], {}, 'AttemptEnded 143 Cancelled'],
  [[cancel], { pod, secs: 124 }, ''],
  [[cancel], { pod, secs: 130, connection: { heardAt: 10_000 } }, ''],
  [[cancel], { pod, secs: 126 }, 'AttemptEnded 143 Cancelled lingers'],
])('a running attempt, case %#: %j %j gives "%s"', (facts, observation, expected) => {
  const state = stateAfter([rendered({ timeoutSecs: 60 }), podCreated, started, ...facts]);
  expect(gist(endOfAttempt(state.tasks.get('a'), 'pod', limits, observationOf(observation)))).toBe(expected);
});

test.each([
  [{ exitCode: 141 }, /^Exit code 141 is SIGPIPE.*cat >\/dev\/null/],
  [{ exitCode: 141, interruption: 'CheckFailed', message: 'The check failed.' }, /^The check failed. .*SIGPIPE/],
])('the report %j names the closed pipe', (report, message) => {
  const task = stateAfter([rendered(), podCreated, started]).tasks.get('a');
  const [{ result }] = endOfAttempt(task, 'pod', limits, observationOf({ pod, connection: { report } }));
  expect(result).toMatchObject({ exitCode: 141, message: expect.stringMatching(message) });
});

describe('a lost Pod', () => {
  const step = (state) => ({ containerStatuses: [{ name: 'step', state }] });
  const running = { status: { phase: 'Running', ...step({ running: {} }) } };
  const ended = (exitCode, phase, more = {}) => {
    const message = 'Trying the operator at 10.0.0.1 again: timed out';
    const terminated = { exitCode, ...(exitCode ? { reason: 'Error', message } : { reason: 'Completed' }) };
    return { status: { phase, ...step({ terminated }), ...more } };
  };
  const evicted = { reason: 'Evicted', message: 'Pod ephemeral local storage usage exceeds the limit. ' };
  const deleting = (it) => ({ ...it, metadata: { deletionTimestamp: 'now' } });
  const sigterm = { report: { exitCode: 143, interruption: 'Terminated' } };

  // The Pod goes through these states, ten seconds apart.
  test.each([
    ['an eviction', sigterm, [running, ended(0, 'Failed', evicted)], /ran. Pod ephemeral.*limit.$/],
    ['an eviction that shows late', sigterm, [ended(0, 'Running'), ended(0, 'Failed', evicted)], /ephemeral/],
    ['an eviction without a report', undefined, [ended(137, 'Running'), ended(137, 'Failed', evicted)], /ephemeral/],
    ['a deletion', sigterm, [deleting(running)], /ran. It was deleted.$/],
    ['a deletion that shows late', sigterm, [running, deleting(running)], /ran. It was deleted.$/],
    ['a deletion without a report', undefined, [deleting(ended(137, 'Running'))], /ran. It was deleted.$/],
    ['a forced deletion', sigterm, [running, undefined], /ran. It was deleted.$/],
    ['SIGTERM from inside', sigterm, [running, ended(0, 'Succeeded')], /got SIGTERM.*signals its parent/],
    ['SIGTERM, on a node that says no more', sigterm, [running, running, running], /got SIGTERM/],
    [
      'SIGKILL from inside',
      undefined,
      [ended(137, 'Running'), ended(137, 'Failed')],
      /by SIGKILL. The Pod was neither/,
    ],
    ['SIGHUP from inside', undefined, [ended(129, 'Failed')], /by SIGHUP. The Pod was neither/],
    ["the runner's own failure", undefined, [ended(1, 'Failed')], /ended with code 1.$/],
  ])('is explained by %s', (_, connection, pods, message) => {
    const facts = [];
    for (const [index, seen] of pods.entries()) {
      expect(facts.map(({ type }) => type)).not.toContain('AttemptEnded');
      const task = stateAfter([rendered(), podCreated, started, ...facts]).tasks.get('a');
      const observation = observationOf({
        pod: seen && observePod({ spec: { nodeName: 'n' }, ...seen }),
        connection,
        secs: index * 10,
      });
      facts.push(...endOfAttempt(task, 'pod', limits, observation));
    }
    expect(gist(facts.slice(-1))).toBe('AttemptEnded 125 PodLost');
    expect(facts.at(-1).result.message).toMatch(message);
  });
});

describe('a queued attempt', () => {
  test.each([
    [{ pod, connection: { requests: new Set([{ offer: 'p' }]) } }, 'AttemptStarted'],
    [{ pod: { state: 'Unscheduled' }, secs: 1 }, ''],
    [{ pod: { state: 'Unscheduled' }, secs: 9999 }, 'AttemptWaiting Unschedulable'],
    [{ pod: { state: 'StartError', healing: 'unlikely' }, secs: 29 }, ''],
    [{ pod: { state: 'StartError', healing: 'unlikely' }, secs: 30 }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'StartError', healing: 'never' } }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'StartError', healing: 'likely' }, secs: 599 }, 'AttemptWaiting StartDelayed'],
    [{ pod: { state: 'StartError', healing: 'likely' }, secs: 600 }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'Starting' }, secs: 600 }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'Ended', reason: 'Error' } }, 'AttemptEnded 125 StartFailed'],
    [{ pod: { state: 'Ended', reason: 'Evicted' } }, ''],
  ])('in %j gives "%s"', (observation, expected) => {
    const state = stateAfter([
      rendered(),
      podCreated,
      { ...podCreated, type: 'PodChanged', state: observation.pod.state },
    ]);
    const seen = observationOf(observation);
    expect(gist(progressOfQueued(state, seen, pairUp(state, seen)))).toBe(expected);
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
    expect(pairUp(state, observationOf({ pod }))).toHaveLength(pods);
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
    expect(gist(endedChildren(stateAfter([rendered(), childStarted, ...facts]), observationOf({ child })))).toBe(
      expected,
    );
  });
});
