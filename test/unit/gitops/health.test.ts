import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LuaFactory, LuaLibraries } from 'wasmoon';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { withConditions } from '../../../src/reconcilers/run/status/conditions.ts';
import { triggerStatusOf } from '../../../src/reconcilers/trigger/status.ts';
import { readinessOf, workflowStatusOf } from '../../../src/reconcilers/workflow/status.ts';
import { checkWorkflow } from '../../../src/validation/index.ts';
import { play, workflow } from '../engine/support.ts';

const factory = new LuaFactory();
const metadata = { generation: 1, creationTimestamp: '2026-01-01T00:00:00Z' };

/** As Argo CD runs a check: the object as plain tables in `obj`, and only the base library. */
async function healthOf(kind, object) {
  const script = readFileSync(new URL(`../../../examples/gitops/argocd/setup/health/${kind}.lua`, import.meta.url));
  const lua = await factory.createEngine({ openStandardLibs: false, enableProxy: false });
  try {
    lua.global.loadLibrary(LuaLibraries.Base);
    lua.global.set('obj', JSON.parse(JSON.stringify(object)));
    return await lua.doString(script.toString());
  } finally {
    lua.global.close();
  }
}

function runAt(events, type = undefined) {
  const until = type ? events.slice(0, events.findIndex((event) => event.type === type) + 1) : events;
  return { metadata, status: withConditions({ metadata }, projectStatus(fold(until))) };
}

const release = workflow(['build -> ask'], { ask: { gate: { question: 'Ship?' } } });

test('a Run progresses, is suspended at its gate, and ends healthy', async () => {
  const { events } = await play(release);
  const fresh = [{ metadata }, { metadata, status: { observedGeneration: -1 } }];
  const stages = [...fresh, runAt(events, 'AttemptStarted'), runAt(events, 'GateOpened'), runAt(events)];
  expect(await Promise.all(stages.map((run) => healthOf('run', run)))).toMatchObject([
    { status: 'Progressing' },
    { status: 'Progressing' },
    { status: 'Progressing', message: expect.stringContaining('build') },
    { status: 'Suspended', message: expect.stringMatching(/^Ship\? .*gate\.sluice\.dev\/ask=approve@1$/) },
    { status: 'Healthy' },
  ]);
});

test('a gate suspends a Run whose other branch still works, until it is cancelled', async () => {
  const { events } = await play(workflow([], { slow: {}, ask: release.steps[1] }), { slow: [{ secs: 60 }] });
  const run = runAt(events, 'GateOpened');
  expect([run.status.phase, (await healthOf('run', run)).status]).toEqual(['Running', 'Suspended']);
  expect((await healthOf('run', { ...run, metadata: { generation: 2 } })).status).toBe('Progressing');
});

test.each([
  ['Failed', { build: [{ exitCode: 1 }] }, undefined],
  ['Cancelled', { build: [{ secs: 60 }] }, 5],
])('a %s Run is degraded, and says why', async (phase, steps, cancelAtSecs) => {
  const run = runAt((await play(release, steps, cancelAtSecs)).events);
  expect(run.status.phase).toBe(phase);
  expect(await healthOf('run', run)).toEqual({ status: 'Degraded', message: run.status.message });
});

test.each([
  ['Healthy', readinessOf(checkWorkflow(release, {}))],
  ['Degraded', readinessOf(checkWorkflow({ steps: [] }, {}))],
  ['Progressing', { state: 'Reconciling', reason: 'Evaluating', message: 'Evaluating the flake.' }],
])('a Workflow is %s, until its spec changes', async (health, readiness) => {
  const status = workflowStatusOf({ metadata, spec: release }, readiness, 0);
  expect(await healthOf('workflow', { metadata, status })).toEqual({ status: health, message: readiness.message });
  expect((await healthOf('workflow', { metadata: { generation: 2 }, status })).status).toBe('Progressing');
});

test('a Workflow without a status is Progressing', async () => {
  expect((await healthOf('workflow', { metadata })).status).toBe('Progressing');
});

test.each([
  ['Healthy', { submitter: 'ann' }, {}],
  [
    'Healthy',
    { submitter: 'ann' },
    { failed: { outcome: { result: 'Failed', reason: 'TemplateError', message: '' } } },
  ],
  ['Progressing', { submitter: 'ann' }, { holdUp: 'exceeded quota' }],
  ['Degraded', { reason: 'Invalid', message: '' }, {}],
])('a Trigger is %s with %j and %j', async (expected, readiness, news) => {
  const trigger = { metadata, spec: { schedule: { cron: '@daily' } } };
  const status = triggerStatusOf(trigger, readiness, news, 0);
  expect(await healthOf('workflow', { ...trigger, status })).toMatchObject({ status: expected });
});

const refused = {
  receivedAt: '2026-01-02T00:00:00Z',
  outcome: { result: 'Failed', reason: 'RunRefused', message: 'No.' },
};

test.each([
  ['Healthy', {}, { submitter: 'ann' }, {}],
  ['Healthy', {}, { submitter: 'ann' }, { failed: refused }],
  ['Suspended', { suspend: true }, { submitter: 'ann' }, {}],
  ['Progressing', {}, { submitter: 'ann' }, { holdUp: 'exceeded quota' }],
  ['Degraded', {}, { reason: 'Invalid', message: 'It has no source.' }, {}],
])('a Trigger is %s, until its spec changes', async (health, more, readiness, news) => {
  const status = triggerStatusOf({ metadata, spec: { schedule: { cron: '@daily' }, ...more } }, readiness, news, 0);
  const { message } = status.conditions[0];
  expect(await healthOf('trigger', { metadata, status })).toEqual({ status: health, message });
  expect((await healthOf('trigger', { metadata: { generation: 2 }, status })).status).toBe('Progressing');
  expect((await healthOf('trigger', { metadata })).status).toBe('Progressing');
});
