import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { runNamed, sluice, startRun } from './support/runs.ts';

let namespace = '';
beforeAll(async () => {
  namespace = await freshNamespace();
});
afterAll(() => kubectl(['delete', 'namespace', namespace, '--wait=false']));

const stdout = async (...args: string[]) => (await sluice(namespace, args)).stdout;
const reasonsOf = (status) => Object.fromEntries(status.steps.map((step) => [step.name, step.reason ?? '']));
const claimsOf = async (run) => (await getJson(namespace, 'pvc', '-l', `sluice.dev/run=${run}`)).items;

const cached = () => ({
  arguments: [{ name: 'word', default: 'built' }],
  steps: [
    { name: 'build', script: 'echo {{ args.word }}; exit 3', successExitCodes: [3], cache: { key: 'one' } },
    { name: 'after', forEach: { items: [] }, script: 'true' },
  ],
  edges: [{ from: 'build', to: 'after', condition: { script: 'exit_code == 3 && stdout.contains("built")' } }],
});

test.concurrent('a cached result needs no Pod, keeps its output, and routes the same way', async () => {
  await (await startRun(namespace, 'first', cached())).succeeds();
  await kubectl(['delete', '-n', namespace, 'run', 'first']);
  const hit = await startRun(namespace, 'hit', cached());
  expect((await hit.succeeds()).steps).toMatchObject([{ reason: 'Cached', exitCode: 3 }, { phase: 'Succeeded' }]);
  const events = await hit.events();
  expect(events.map(({ type }) => type)).not.toContain('PodCreated');
  const { result } = events.find(({ type }) => type === 'ResultReused');
  expect(result.reused).toMatchObject({ kind: 'cache', run: { name: 'first' }, step: 'build' });
  expect((await hit.logs('build')).stdout).toBe('built\n');
  expect(await stdout('replay', 'hit')).toContain('agrees');
});

test.concurrent('a retry asks again, and reuses finished steps and the workspace, which outlives the first Run', async () => {
  const workflow = {
    workspace: {},
    arguments: [{ name: 'tag', defaultTemplate: '{{ run.name }}' }],
    steps: [
      { name: 'build', script: 'echo {{ args.tag }} | tee -a /workspace/built', next: ['ask'] },
      { name: 'ask', gate: { question: 'Ship?' }, next: ['ship'] },
      { name: 'ship', script: 'if mkdir /workspace/tried; then exit 1; fi; cat /workspace/built' },
      { name: 'report', script: 'ls /workspace', alwaysRun: true },
    ],
  };
  const failed = await startRun(namespace, 'failed', workflow);
  await failed.answer('ask');
  expect(await failed.finished()).toMatchObject({ phase: 'Failed' });

  await kubectl(['label', '-n', namespace, 'run', 'failed', 'team=web']);
  await stdout('retry', 'failed', '--name', 'again', '--detach');
  const again = runNamed(namespace, 'again');
  await again.answer('ask');
  expect(reasonsOf(await again.succeeds())).toEqual({ build: 'Reused', ask: '', ship: '', report: '' });
  expect((await getJson(namespace, 'run', 'again')).metadata.labels).toEqual({ team: 'web' });
  expect((await again.logs('build')).stdout).toBe('failed\n');
  expect(await stdout('replay', 'again')).toContain('agrees');

  await kubectl(['delete', '-n', namespace, 'run', 'failed']);
  expect(await sluice(namespace, ['retry', 'failed', '--name', 'late'], { reject: false })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('The Run "again" has used the workspace of the Run "failed" since'),
  });
  const name = (await stdout('retry', 'again', '--from', 'ask', '--detach')).trim();
  const third = runNamed(namespace, name);
  await third.answer('ask');
  expect(reasonsOf(await third.succeeds())).toEqual({ build: 'Reused', ask: '', ship: '', report: '' });
  expect((await third.logs('ship')).stdout).toBe('failed\n');

  await kubectl(['delete', '-n', namespace, 'run', 'again', name]);
  await eventually(async () => expect(await claimsOf('failed')).toEqual([]));
  const refused = await sluice(namespace, ['retry', 'failed'], { reject: false });
  expect(refused).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('workspace of the Run "failed" is gone'),
  });
});

test.concurrent('a retry does again the work that a clean-up has removed', async () => {
  const steps = [
    { name: 'build', script: 'echo built > f', next: ['deploy'] },
    { name: 'deploy', script: 'if mkdir tried; then exit 1; fi; cat f' },
    { name: 'clean', script: 'rm f', alwaysRun: true },
  ];
  await (await startRun(namespace, 'cleaned', { workspace: {}, steps })).finished();
  const { stderr } = await sluice(namespace, ['retry', 'cleaned', '--name', 'rebuilt']);
  expect(stderr).toContain('clean may have changed the workspace');
  expect((await runNamed(namespace, 'rebuilt').logs('deploy')).stdout).toBe('built\n');
});

test.concurrent('a workspace goes after its time to live, and its Run stays', async () => {
  const steps = [
    { name: 'write', script: 'touch /workspace/file', next: ['ask'] },
    { name: 'ask', gate: { question: 'Done?' } },
  ];
  const run = await startRun(namespace, 'tidy', { workspace: { ttlSecsAfterFinished: 1 }, steps });
  await run.reaches('ask', 'Waiting');
  expect(await claimsOf('tidy')).toHaveLength(1);
  await run.answer('ask');
  await eventually(async () => expect(await claimsOf('tidy')).toEqual([]));
  await run.succeeds();
});
