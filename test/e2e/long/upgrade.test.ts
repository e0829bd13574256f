import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { nixSettings } from '../../../src/api/flake.ts';
import { DEFAULT_NAMESPACE, LEASE_FINALIZER } from '../../../src/api/names.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { storeClaim } from '../../../src/nix/cluster/store.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { noLeasesIn } from '../support/leases.ts';
import { installModels } from '../support/models.ts';
import { follow } from '../support/operations.ts';
import { operatorIsUp, operatorPods } from '../support/operator.ts';
import { helm, outsideTheCheckout, savedValues } from '../support/package.ts';
import { installReleased } from '../support/released.ts';
import { letGo, resource, runNamed, sluice, startRun } from '../support/runs.ts';

const dir = outsideTheCheckout();
let values = '';

const upgrade = (...flags) => helm('upgrade', 'sluice', join(projectRoot, 'charts/sluice'), '--wait', ...flags);
const images = async () => (await operatorPods()).map(({ spec }) => spec.containers[0].image);

beforeAll(async () => {
  values = await savedValues(dir);
  await operatorIsUp();
});

afterAll(async () => {
  await upgrade('--install', '--create-namespace', `--values=${values}`, '--force-conflicts');
  await Promise.all([installModels(), operatorIsUp()]);
  rmSync(dir, { recursive: true });
});

test('the commands that remove everything leave nothing, also of a step that holds a lease', async () => {
  const namespace = await freshNamespace();
  const script = "trap 'sleep 3; exit' TERM; sleep 600 & wait";
  const run = await startRun(namespace, 'holder', {
    workspace: {},
    steps: [{ name: 'hold', script, leases: [{ resource: 'database' }] }],
  });
  await apply(namespace, storeClaim(namespace, 'git+https://git.example.com/tools', nixSettings.parse({})));
  await run.reaches('hold', 'Running');
  expect((await run.podOf('hold')).metadata.finalizers).toEqual([LEASE_FINALIZER]);

  await follow('Removing everything');
  const kinds = 'namespaces,crds,clusterroles,clusterrolebindings,mutatingwebhookconfigurations';
  expect((await kubectl(['get', kinds, '--output=name'])).stdout).not.toContain('sluice');
  await eventually(
    async () => expect((await getJson(namespace, 'pods,pvc,networkpolicies')).items).toEqual([]),
    60_000,
  );
});

// The test before has left no keys and no database of today's.
test('a running step, a gate and a lease waiter go on after an upgrade from the released commit', async () => {
  await installReleased(dir);
  await operatorIsUp();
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
  const password = async () => (await getJson(DEFAULT_NAMESPACE, 'secret', 'sluice-mongodb')).data.password;
  const before = { password: await password(), images: await images() };

  // The command of docs/tasks/operations.md.
  const { repository, tag } = JSON.parse(readFileSync(values, 'utf8')).image;
  await upgrade('--reset-then-reuse-values', `--set-string=image.repository=${repository},image.tag=${tag}`);
  const today = `${repository}:${tag}`;
  await eventually(async () => expect(await images()).toEqual([today, today]));
  await operatorIsUp();
  expect(before.images).not.toContain(today);
  expect(await password()).toBe(before.password);
  await eventually(async () => expect(await waiter.status()).toMatchObject({ phase: 'Waiting', reason: 'Lease' }));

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
