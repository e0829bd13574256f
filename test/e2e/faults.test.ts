import { beforeAll, expect, test } from 'vitest';
import { apply, eventually, freshNamespace, kubectl } from './support/cluster.ts';
import { phasesOf, runNamed, sluice, startRun, stepOf } from './support/runs.ts';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
});

function evict(name) {
  const input = JSON.stringify({ apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace } });
  return kubectl(['create', '--raw', `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, '-f', '-'], { input });
}

test("deleting, evicting or force-deleting a running step's Pod ends the attempt as PodLost", async () => {
  const remove =
    (...flags) =>
    (name) =>
      kubectl(['delete', '-n', namespace, 'pod', name, '--wait=false', ...flags]);
  const ways = { deleted: remove(), evicted: evict, forced: remove('--force') };
  const steps = Object.keys(ways).map((name) => ({ name, script: 'sleep 600', successExitCodes: [125, 143] }));
  const run = await startRun(namespace, 'lost', { steps });
  for (const [step, lose] of Object.entries(ways)) {
    await run.reaches(step, 'Running');
    await lose((await run.podOf(step)).metadata.name);
  }
  const status = await run.finished();
  expect(status.steps).toMatchObject(
    steps.map(() => ({ phase: 'Failed', reason: 'PodLost', exitCode: 125, visits: 1 })),
  );
  expect(status.steps.map(({ message }) => /deleted|Eviction/.exec(message)?.[0])).toEqual([
    'deleted',
    'Eviction',
    'deleted',
  ]);
  expect(await run.events('AttemptStarted')).toHaveLength(3);
});

test('a Pod that fills its disk, or whose script kills the runner, is lost for that very cause', async () => {
  const run = await startRun(namespace, 'causes', {
    entry: ['disk', 'term', 'kill'],
    steps: [
      {
        name: 'disk',
        script: 'head -c 30000000 /dev/zero >/tmp/file; sleep 600',
        resources: { limits: { 'ephemeral-storage': '20Mi' } },
      },
      { name: 'term', script: 'kill -TERM $PPID; sleep 600' },
      { name: 'kill', script: 'kill -KILL $PPID; sleep 600' },
    ],
  });
  const lost = (cause) => ({ reason: 'PodLost', message: expect.stringMatching(cause) });
  expect((await run.finished()).steps).toMatchObject([
    lost(/ephemeral local storage usage exceeds/),
    lost(/got SIGTERM.*signals its parent/),
    lost(/killed by SIGKILL\. .*signals its parent/),
  ]);
});

test('a missing image or Secret fails the step by the start deadline, naming it', async () => {
  const run = await startRun(namespace, 'missing', {
    steps: [
      { name: 'image', image: 'localhost/no-such-image:1', script: 'true' },
      { name: 'secret', env: { A: { secretKeyRef: { name: 'no-such-secret', key: 'k' } } }, script: 'true' },
      { name: 'class', runtimeClass: 'no-such-class', script: 'true' },
    ],
  });
  const failed = (name) => ({
    reason: 'StartFailed',
    exitCode: 125,
    message: expect.stringContaining(`no-such-${name}`),
  });
  expect((await run.finished()).steps).toMatchObject(['image', 'secret', 'class'].map(failed));
  await run.leavesNoPods();
});

test('going past the memory limit is OOMKilled even with 137 among successExitCodes; a plain 137 is not', async () => {
  const run = await startRun(namespace, 'memory', {
    steps: [
      { name: 'hog', script: 'tail /dev/zero', successExitCodes: [137], resources: { limits: { memory: '192Mi' } } },
      { name: 'plain', script: 'exit 137', successExitCodes: [137] },
    ],
  });
  expect((await run.finished()).steps).toMatchObject([
    { phase: 'Failed', reason: 'OOMKilled', exitCode: 137 },
    { phase: 'Succeeded', exitCode: 137 },
  ]);
});

test('a full cluster means waiting, visibly; a Pod lost before its command began is replaced silently', async () => {
  const run = await startRun(namespace, 'full', {
    steps: [{ name: 'huge', script: 'true', resources: { requests: { cpu: '4000' } } }],
  });
  expect(await run.reaches('huge', 'Unschedulable', 'reason')).toMatchObject({
    phase: 'Waiting',
    message: expect.stringContaining('cpu'),
  });
  const first = (await run.podOf('huge')).metadata.name;
  await kubectl(['delete', '-n', namespace, 'pod', first]);
  expect((await run.podOf('huge')).metadata.name).not.toBe(first);
  await run.cancel();
  expect((await run.finished()).phase).toBe('Cancelled');
  expect(await run.events('AttemptQueued')).toHaveLength(1);
});

test('five Runs under a quota of one Pod all finish, spending no retry', async () => {
  const tight = await freshNamespace();
  await apply(tight, {
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: { name: 'one' },
    spec: { hard: { pods: '1' } },
  });
  const workflow = {
    steps: [
      { name: 'a', script: 'true', next: ['b'] },
      { name: 'b', script: 'true' },
    ],
  };
  const runs = await Promise.all([1, 2, 3, 4, 5].map((n) => startRun(tight, `quota-${n}`, workflow)));
  for (const run of runs) await run.succeeds();
  const events = (await Promise.all(runs.map((run) => run.events()))).flat();
  expect(events.filter((event) => event.type === 'AttemptQueued')).toHaveLength(10);
  expect(events.map((event) => event.reason)).toContain('QuotaExceeded');
});

const withCleanUp = {
  workspace: {},
  steps: [
    { name: 'work', script: 'sleep 600', retry: { limit: 3 }, next: ['deploy'] },
    { name: 'deploy', script: 'echo deploy >>log', next: ['cleanup'] },
    { name: 'cleanup', script: 'echo cleanup >>log', alwaysRun: true },
    { name: 'report', script: 'cat log', alwaysRun: true },
  ],
};

test.each([
  { name: 'cancel', timeoutSecs: undefined, phase: 'Cancelled', reason: 'Cancelled' },
  { name: 'timeout', timeoutSecs: 8, phase: 'Failed', reason: 'TimedOut' },
])('a $name during a step runs each alwaysRun step once', async ({ name, timeoutSecs, phase, reason }) => {
  const run = await startRun(namespace, name, { ...withCleanUp, timeoutSecs });
  if (!timeoutSecs) await run.reaches('work', 'Running').then(run.cancel);
  const status = await run.finished();
  expect(status).toMatchObject({ phase, reason });
  expect(phasesOf(status)).toEqual({ work: 'Cancelled', deploy: 'Skipped', cleanup: 'Succeeded', report: 'Succeeded' });
  expect(stepOf(status, 'report').visits).toBe(1);
  expect((await run.logs('report')).stdout).toBe('cleanup\n');
  await sluice(namespace, ['replay', name]);
});

test('deleting a running Run stops its Pod and closes its record', async () => {
  const run = await startRun(namespace, 'deleted', withCleanUp);
  await run.reaches('work', 'Running');
  await kubectl(['delete', '-n', namespace, 'run', 'deleted']);
  await run.leavesNoPods();
  await eventually(async () =>
    expect(await runNamed(namespace, 'deleted').events('RunEnded')).toMatchObject([
      { phase: 'Cancelled', reason: 'Deleted' },
    ]),
  );
});

test('1,000 visits in one Run leave its status small', async () => {
  // From the second visit on the cache answers, so the loop needs just one Pod.
  const run = await startRun(namespace, 'long', {
    entry: ['again'],
    steps: [{ name: 'again', script: 'true', maxVisits: 1000, cache: { key: 'same' } }],
    edges: [{ from: 'again', to: 'again', condition: { script: 'visit < 1000' } }],
  });
  const status = await run.succeeds();
  expect(status.steps).toMatchObject([{ visits: 1000 }]);
  expect(JSON.stringify(status).length).toBeLessThan(256 * 1024);
});
