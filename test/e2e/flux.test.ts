import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { byName, chartObjects } from './support/chart.ts';
import { eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { kustomization } from './support/flux.ts';
import { follow } from './support/operations.ts';
import { outsideTheCheckout } from './support/package.ts';
import { releasedChart } from './support/released.ts';
import { resource, runNamed } from './support/runs.ts';

const asking = resource('Workflow', 'asking', { steps: [{ name: 'ask', gate: { question: 'Go?' } }] });
const runOf = (name) => resource('Run', name, { workflowRef: { name: 'asking' } });

function scratchFolder() {
  const dir = outsideTheCheckout();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

test("a cancel and an answer by kubectl hold through Flux's next applies, and pruning deletes the Runs", async () => {
  const namespace = await freshNamespace();
  await using flux = kustomization(namespace);
  const commit = [asking, runOf('stopped'), runOf('answered')];
  const [stopped, answered] = ['stopped', 'answered'].map((name) => runNamed(namespace, name));
  await flux.reconcile(commit);
  await Promise.all([stopped.reaches('ask', 'Waiting'), answered.reaches('ask', 'Waiting')]);
  expect(await flux.reconcile(commit)).toEqual([]);

  await kubectl(['patch', '-n', namespace, 'run', 'stopped', '--type=merge', '--patch={"spec":{"cancel":true}}']);
  await kubectl(['annotate', '-n', namespace, 'run', 'answered', 'gate.sluice.dev/ask=approve']);
  expect(await flux.reconcile(commit)).toContain('Run/stopped');
  await answered.succeeds();
  await eventually(async () => expect((await stopped.status()).phase).toBe('Cancelled'));
  expect((await getJson(namespace, 'run', 'stopped')).spec.cancel).toBe(true);
  await eventually(async () => expect(await flux.reconcile(commit)).toEqual([]));

  expect(await flux.reconcile([asking])).toEqual(['Run/stopped', 'Run/answered']);
  await eventually(async () => expect((await getJson(namespace, 'runs')).items).toEqual([]));
});

// Helm's --wait is Flux's own build of kstatus, by which Flux judges health.
test('kstatus reads a Run as in progress until it ends, and then as current or failed, and a Trigger as current', async () => {
  const namespace = await freshNamespace();
  const chart = scratchFolder();
  mkdirSync(join(chart, 'templates'));
  writeFileSync(join(chart, 'Chart.yaml'), JSON.stringify({ apiVersion: 'v2', name: 'runs', version: '1.0.0' }));
  const triggerOf = (name, suspend) =>
    resource('Trigger', name, { schedule: { cron: '0 0 29 2 *' }, run: { workflowRef: { name: 'asking' } }, suspend });
  const triggers = [triggerOf('active', false), triggerOf('suspended', true)];
  for (const object of [asking, ...triggers, ...['approved', 'rejected', 'open'].map(runOf)]) {
    writeFileSync(join(chart, 'templates', `${object.metadata.name}.yaml`), JSON.stringify(object));
  }
  const helm = (...flags) =>
    execa('helm', ['upgrade', '--install', 'runs', chart, `--namespace=${namespace}`, ...flags], { reject: false });
  expect(await helm()).toMatchObject({ failed: false });
  for (const [name, option] of Object.entries({ approved: 'approve', rejected: 'reject' })) {
    await runNamed(namespace, name).reaches('ask', 'Waiting');
    await kubectl(['annotate', '-n', namespace, 'run', name, `gate.sluice.dev/ask=${option}`]);
  }
  await eventually(async () => {
    const { stderr } = await helm('--wait', '--timeout=3s');
    const unready = [...stderr.matchAll(/resource \w+\/[\w-]+\/(\w+) not ready. status: (\w+)/g)];
    expect(Object.fromEntries(unready.map(([, name, status]) => [name, status])), stderr).toEqual({
      rejected: 'Failed',
      open: 'InProgress',
    });
  }, 90_000);
});

test("Flux keeps the released chart's password and webhook paths through an upgrade, and prunes no Secret with data", async () => {
  const namespace = await freshNamespace();
  await using flux = kustomization(namespace);
  const name = `sluice-${namespace}`;
  const webhooks = `MutatingWebhookConfiguration/${name}`;
  onTestFinished(() => kubectl(['delete', webhooks, '--ignore-not-found']));
  async function commitOf(chart) {
    const objects = byName(await chartObjects({ watchNamespace: namespace }, { chart, namespace }));
    return ['Secret/sluice-mongodb', 'Secret/sluice-keys', webhooks].map((it) => objects[it]);
  }
  const [released, today] = await Promise.all([commitOf(await releasedChart(scratchFolder())), commitOf(undefined)]);
  const secrets = async () =>
    (await getJson(namespace, 'secrets', 'sluice-mongodb', 'sluice-keys')).items.map(({ data }) => data);
  await flux.reconcile(released);
  // As after a restore from a backup.
  await kubectl([
    'patch',
    '-n',
    namespace,
    'secret',
    'sluice-keys',
    '--patch={"stringData":{"signing.key":"made-up"}}',
  ]);
  const before = await secrets();
  expect(before).toMatchObject([
    { password: btoa(released[0].stringData.password) },
    { 'signing.key': btoa('made-up') },
  ]);

  await follow('From a chart that names the paths', namespace);
  expect(await flux.reconcile(today)).toEqual([webhooks]);
  expect(await flux.reconcile(today)).toEqual([]);
  expect(await secrets()).toEqual(before);
  const paths = (await getJson(namespace, webhooks)).webhooks.map(({ clientConfig }) => clientConfig.service.path);
  expect(paths).toEqual(['/admit/workflows', '/admit/runs', '/admit/ticket', undefined]);

  await kubectl(['delete', '-n', namespace, 'secrets', 'sluice-mongodb', 'sluice-keys']);
  await flux.reconcile(today);
  expect(await flux.reconcile([])).toEqual([webhooks]);
});
