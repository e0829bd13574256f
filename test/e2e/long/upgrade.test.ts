import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { noLeasesIn } from '../support/leases.ts';
import { installModels } from '../support/models.ts';
import { operatorIsUp, operatorPods, system } from '../support/operator.ts';
import { helm, outsideTheCheckout, savedValues } from '../support/package.ts';
import { installReleased } from '../support/released.ts';
import { letGo, resource, runNamed, sluice, startRun } from '../support/runs.ts';

const dir = outsideTheCheckout();
let values = '';

const upgrade = (...flags) => helm('upgrade', 'sluice', join(projectRoot, 'charts/sluice'), '--wait', ...flags);
const images = async () => (await operatorPods()).map(({ spec }) => spec.containers[0].image);

beforeAll(async () => {
  values = await savedValues(dir);
  // The release has to start with no keys and no database of today's.
  await helm('uninstall', 'sluice');
  await system(['delete', 'pods', '--all', '--now', '--wait=false']);
  await kubectl(['delete', 'namespace', DEFAULT_NAMESPACE]);
  await installReleased(dir);
  await operatorIsUp();
});

afterAll(async () => {
  await upgrade('--install', '--create-namespace', `--values=${values}`, '--force-conflicts');
  await Promise.all([installModels(), operatorIsUp()]);
  rmSync(dir, { recursive: true });
});

test('a running step, a gate and a lease waiter go on after an upgrade from the released commit', async () => {
  const namespace = await freshNamespace();
  const leases = [{ resource: 'database' }];
  const review = { question: 'Ship?', approvers: { users: ['admin'] } };
  const learn = 'echo built; echo "Build first." >>"$SLUICE_EXPERIENCES"';
  const gated = [
    { name: 'build', script: learn, next: ['review'] },
    { name: 'review', gate: review, next: ['ship'] },
    { name: 'ship', script: 'echo shipped what was {{ steps.build.stdout | trim }}' },
  ];
  await apply(
    namespace,
    resource('Workflow', 'gated', { steps: gated }),
    resource('Run', 'asking', { workflowRef: { name: 'gated' } }),
  );
  const asking = runNamed(namespace, 'asking');
  const running = await startRun(namespace, 'running', {
    steps: [
      { name: 'long', script: 'echo before; until [ -e go ]; do sleep 0.2; done; echo after', leases, next: ['next'] },
      { name: 'next', script: 'echo next' },
    ],
  });
  await Promise.all([running.reaches('long', 'Running'), asking.reaches('review', 'Waiting')]);
  const waiter = await startRun(namespace, 'waiter', { steps: [{ name: 'migrate', script: 'echo migrated', leases }] });
  await waiter.reaches('migrate', 'Lease', 'reason');
  const pod = (await running.podOf('long')).metadata.name;
  const database = async () => (await getJson(DEFAULT_NAMESPACE, 'pod', 'sluice-mongodb-0')).metadata.uid;
  const before = { database: await database(), images: await images() };

  // The command of docs/tasks/operations.md.
  const { repository, tag } = JSON.parse(readFileSync(values, 'utf8')).image;
  await upgrade('--reset-then-reuse-values', `--set-string=image.repository=${repository},image.tag=${tag}`);
  const today = `${repository}:${tag}`;
  await eventually(async () => expect(await images()).toEqual([today, today]));
  await operatorIsUp();
  expect(before.images).not.toContain(today);
  expect(await database()).toBe(before.database);
  expect(await waiter.status()).toMatchObject({ phase: 'Waiting', reason: 'Lease' });

  await Promise.all([letGo(namespace, pod, 'touch /workspace/go'), asking.answer('review')]);
  await Promise.all([running.succeeds(), asking.succeeds(), waiter.succeeds()]);
  expect((await running.logs('long')).stdout).toBe('before\nafter\n');
  expect((await asking.logs('ship')).stdout).toBe('shipped what was built\n');
  expect(await running.events('AttemptStarted')).toMatchObject([{ step: 'long', worker: pod }, { step: 'next' }]);
  const [[ended], [granted]] = await Promise.all([running.events('AttemptEnded'), waiter.events('LeasesGranted')]);
  expect(granted.at).toBeGreaterThanOrEqual(ended.at);
  expect((await sluice(namespace, ['experiences'])).stdout).toContain('Build first.');
  for (const { name } of [running, asking, waiter]) await sluice(namespace, ['replay', name]);
  await Promise.all([noLeasesIn(namespace), running.leavesNoPods()]);
});
