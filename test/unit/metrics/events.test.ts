import { expect, test } from 'vitest';
import { play, workflow } from '../engine/support.ts';
import { measured, replica, run, scrape } from './support.ts';

const OWNER = 'namespace=team,workflow=(inline)';
const started = {
  type: 'RunStarted',
  at: 0,
  run,
  pinned: { workflow: { steps: [{ name: 'a', script: 'true', cache: { key: 'k' } }] } },
};
const task = { step: 'a', visit: 1, attempt: 1 };
const event = (secs, type, rest = {}) => ({ type, at: secs * 1000, ...task, ...rest });
const ok = { exitCode: 0, reason: '' };
const retry = { action: 'retry', reasoning: 'It may pass.' };

const eventful = () =>
  play(
    workflow(
      ['ask -> mend', 'mend -> fail', 'fail -> never'],
      {
        ask: { gate: { question: 'Go?' } },
        mend: { recover: true, leases: [{ resource: 'main' }], cache: { key: 'k' } },
        fail: { recover: true },
      },
      { recovery: { harness: 'mini#doctor', maxDiagnoses: 1 } },
    ),
    {
      ask: [{ secs: 90 }],
      mend: [{ attempts: [{ exitCode: 1, secs: 3, verdict: retry }, { secs: 4 }] }],
      fail: [{ exitCode: 2, secs: 5 }],
    },
  );

test('a Run is counted with its steps, its waits and its verdicts', async () => {
  expect(await measured((await eventful()).events)).toMatchObject({
    [`runs_total{${OWNER},outcome=failed}`]: 1,
    [`runs_total{${OWNER},outcome=succeeded}`]: 0,
    [`run_duration_seconds_sum{${OWNER}}`]: 103,
    [`steps_total{${OWNER},outcome=succeeded}`]: 2,
    [`steps_total{${OWNER},outcome=failed}`]: 1,
    [`steps_total{${OWNER},outcome=skipped}`]: 1,
    [`step_duration_seconds_count{${OWNER}}`]: 2,
    [`step_duration_seconds_sum{${OWNER}}`]: 13,
    [`gate_wait_seconds_sum{${OWNER}}`]: 90,
    [`lease_wait_seconds_count{${OWNER}}`]: 1,
    [`cache_lookups_total{${OWNER},result=miss}`]: 1,
    [`model_cost_usd_total{${OWNER},harness=mini,model=doctor}`]: 0,
    'recovery_verdicts_total{action=retry,source=model,outcome=succeeded}': 1,
    'recovery_verdicts_total{action=abandon-human,source=synthetic,outcome=failed}': 1,
    'recovery_verdicts_total{action=split,source=model,outcome=failed}': 0,
  });
});

test('wherever a new leader takes over, the two replicas together count what one would have', async () => {
  const { events } = await eventful();
  const { leader, record_up, ...whole } = await measured(events);
  for (let cut = 0; cut <= events.length; cut++) {
    const successor = replica();
    const meter = successor.meter(run);
    events.slice(0, cut).forEach(meter.recall);
    events.slice(cut).forEach(meter.count);
    const [before, after] = [await measured(events.slice(0, cut)), await scrape(successor)];
    const sums = Object.keys(whole).map((series) => [series, (before[series] ?? 0) + after[series]]);
    expect(Object.fromEntries(sums), `after ${cut} events`).toEqual(whole);
  }
});

test('a cancelled Run counts as cancelled, as does the step that it stopped', async () => {
  const { events } = await play(workflow(['a -> b']), { a: [{ secs: 60 }] }, 10);
  expect(await measured(events)).toMatchObject({
    [`runs_total{${OWNER},outcome=cancelled}`]: 1,
    [`steps_total{${OWNER},outcome=cancelled}`]: 1,
    [`steps_total{${OWNER},outcome=failed}`]: 0,
  });
});

test('each item of a forEach has its own verdicts, and the step is counted once', async () => {
  const each = { recover: true, forEach: { items: ['x', 'y'] } };
  const { events } = await play(workflow([], { each }, { recovery: { harness: 'mini#doctor' } }), {
    each: [{ items: [{}, { exitCode: 1 }] }],
  });
  expect(await measured(events)).toMatchObject({
    'recovery_verdicts_total{action=abandon-human,source=model,outcome=failed}': 1,
    [`steps_total{${OWNER},outcome=failed}`]: 1,
    [`steps_total{${OWNER},outcome=succeeded}`]: 0,
  });
});

const early = event(1, 'PodCreated', { worker: 'p', early: true });
const queued = (secs, delaySecs = 0) => event(secs, 'AttemptQueued', { delaySecs });
const begun = (secs) => event(secs, 'AttemptStarted', { worker: 'p' });
const tokens = { input: 100, cacheRead: 20, cacheWrite: 3, output: 10 };
const call = (rest = {}) => event(1, 'ModelCalled', { pair: 'codex#big', tokens, costUsd: 0.25, ...rest });
const cacheable = event(0, 'InputsRendered', { inputs: { cache: { hash: 'h' } } });
const reused = (kind) => ({ result: { ...ok, reused: { kind } } });

test.each([
  [
    "a hand-off begins with the predecessor's end",
    [
      early,
      event(10, 'VisitEnded', { step: 'z', result: ok }),
      queued(10.25),
      begun(10.5),
      event(12, 'PodRemoved', { worker: 'p' }),
    ],
    {
      'handoff_seconds_sum{pod=early}': 0.5,
      'early_pods_total{outcome=used}': 1,
      'early_pods_total{outcome=wasted}': 0,
    },
  ],
  [
    'a back-off is no part of a hand-off',
    [event(10, 'AttemptEnded', { result: ok }), queued(10, 30), event(40, 'PodCreated', { worker: 'p' }), begun(42)],
    { 'handoff_seconds_sum{pod=cold}': 2, 'early_pods_total{outcome=used}': 0 },
  ],
  [
    'nor is a wait for leases',
    [event(1, 'LeasesRequested'), event(61, 'LeasesGranted'), queued(61), begun(64)],
    { 'handoff_seconds_sum{pod=cold}': 3, [`lease_wait_seconds_sum{${OWNER}}`]: 60 },
  ],
  [
    'a wait that runs out is counted',
    [event(1, 'LeasesRequested'), event(8, 'VisitEnded', { result: { exitCode: 75, reason: 'LeaseTimeout' } })],
    { [`lease_wait_seconds_sum{${OWNER}}`]: 7 },
  ],
  [
    "a leader's slower clock gives no negative time",
    [event(5, 'GateOpened'), event(4, 'VisitEnded', { result: ok })],
    { [`gate_wait_seconds_sum{${OWNER}}`]: 0, [`gate_wait_seconds_count{${OWNER}}`]: 1 },
  ],
  [
    'an early Pod that is dropped is wasted once',
    [early, event(2, 'PodDropped', { worker: 'p' }), event(3, 'PodRemoved', { worker: 'p' })],
    { 'early_pods_total{outcome=wasted}': 1 },
  ],
  [
    'so is one that vanishes',
    [early, event(3, 'PodRemoved', { worker: 'p' })],
    { 'early_pods_total{outcome=wasted}': 1 },
  ],
  [
    "a child's model calls are left to the child",
    [call(), call(), call({ byChild: true })],
    {
      [`model_tokens_total{${OWNER},harness=codex,model=big,kind=input}`]: 200,
      [`model_tokens_total{${OWNER},harness=codex,model=big,kind=cache_read}`]: 40,
      [`model_cost_usd_total{${OWNER},harness=codex,model=big}`]: 0.5,
    },
  ],
  [
    'a wait is a step without a duration',
    [
      event(0, 'RunStarted', { pinned: { workflow: { steps: [{ name: 'soak', wait: { secs: 60 } }] } } }),
      event(0, 'VisitStarted', { step: 'soak' }),
      event(60, 'VisitEnded', { step: 'soak', result: { exitCode: 0, reason: '' } }),
    ],
    { [`steps_total{${OWNER},outcome=succeeded}`]: 1, [`step_duration_seconds_count{${OWNER}}`]: 0 },
  ],
  [
    'a cache hit is a step without a duration',
    [
      event(0, 'VisitStarted'),
      cacheable,
      event(0, 'ResultReused', reused('cache')),
      event(0, 'VisitEnded', reused('cache')),
    ],
    {
      [`cache_lookups_total{${OWNER},result=hit}`]: 1,
      [`steps_total{${OWNER},outcome=succeeded}`]: 1,
      [`step_duration_seconds_count{${OWNER}}`]: 0,
    },
  ],
  [
    "a retried Run's result is neither a hit nor a miss",
    [cacheable, event(0, 'ResultReused', reused('retry'))],
    { [`cache_lookups_total{${OWNER},result=hit}`]: 0, [`cache_lookups_total{${OWNER},result=miss}`]: 0 },
  ],
])('%s', async (_, events, expected) => {
  expect(await measured([started, ...events])).toMatchObject(expected);
});

test('a pair that never starts makes no series', async () => {
  const series = Object.keys(await measured([started, event(0, 'AttemptQueued', { delaySecs: 0, pair: 'made#up' })]));
  expect(series.filter((it) => it.startsWith('model_'))).toEqual([]);
});
