import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE, webhookConfigurationName } from '../../../src/api/names.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { byName, chartObjects } from '../support/chart.ts';
import { eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { kustomization } from '../support/flux.ts';
import { leaseShows, noLeasesIn } from '../support/leases.ts';
import { follow } from '../support/operations.ts';
import { operatorIsUp } from '../support/operator.ts';
import { helm, outsideTheCheckout, savedValues } from '../support/package.ts';
import { letGo, sluice, startRun } from '../support/runs.ts';

const dir = outsideTheCheckout();
const chart = join(projectRoot, 'charts/sluice');
const GATE = { steps: [{ name: 'ask', gate: { question: 'Go?' } }] };
let values = '';

const install = (...flags) => helm('upgrade', '--install', 'sluice', chart, `--values=${values}`, '--wait', ...flags);

beforeAll(async () => {
  values = await savedValues(dir);
  await operatorIsUp();
});

afterAll(async () => {
  if (values) await install('--force-conflicts');
  rmSync(dir, { recursive: true });
});

test('an upgrade with a model that names no namespaces is refused before it changes anything', async () => {
  const history = async () => (await helm('history', 'sluice')).stdout;
  const before = await history();
  const models = JSON.stringify([{ name: 'small', provider: 'messages', harnesses: ['mini'] }]);
  await expect(install(`--set-json=agents.models=${models}`)).rejects.toThrow(
    `The model "small" in agents.models does not say who may spend on its key. Add "namespaces: [team-a, team-b]" to it, or "namespaces: ['*']"`,
  );
  expect(await history()).toBe(before);
});

test("applying the chart's rendered webhooks again and again leaves their secret paths", async () => {
  const name = webhookConfigurationName(DEFAULT_NAMESPACE);
  const pathsIn = ({ webhooks }) => webhooks.map(({ clientConfig }) => clientConfig.service.path);
  const secret = Array(4).fill(expect.stringMatching(/^\/admit\/\w+\/[0-9a-f]{40}$/));
  await eventually(async () =>
    expect(pathsIn(await getJson('default', 'mutatingwebhookconfiguration', name))).toEqual(secret),
  );
  const { stdout: input } = await helm('template', 'sluice', chart, '--show-only=templates/webhooks.yaml');
  for (const how of ['--server-side', '--server-side=false']) {
    const { stdout } = await kubectl(['apply', how, '--dry-run=server', '--output=json', '--filename=-'], { input });
    expect(pathsIn(JSON.parse(stdout)), how).toEqual(secret);
  }
});

// The next test's uninstall removes the objects of which this one makes Flux an owner.
test('Flux applies the rendered chart again and again, and changes nothing', async () => {
  const objects = await chartObjects(JSON.parse(readFileSync(values, 'utf8')));
  // Helm leaves the sidecar an earlier image, which a rendered chart would replace once.
  const { containers } = (await getJson(DEFAULT_NAMESPACE, 'statefulset', 'sluice-mongodb')).spec.template.spec;
  byName(objects)['StatefulSet/sluice-mongodb'].spec.template.spec.containers[1].image = containers[1].image;
  async function state() {
    const { webhooks } = await getJson(
      'default',
      'mutatingwebhookconfiguration',
      webhookConfigurationName(DEFAULT_NAMESPACE),
    );
    const { items } = await getJson(
      DEFAULT_NAMESPACE,
      'secret/sluice-mongodb',
      'secret/sluice-keys',
      'deployment/sluice',
      'statefulset/sluice-mongodb',
    );
    return {
      webhooks: webhooks.map(({ clientConfig }) => [
        clientConfig.caBundle,
        /\/[0-9a-f]{40}$/.test(clientConfig.service.path),
      ]),
      objects: items.map(({ data, spec }) => data ?? spec.template),
    };
  }
  const before = await state();
  expect(before.webhooks).toEqual(Array(4).fill([expect.any(String), true]));
  await using flux = kustomization(DEFAULT_NAMESPACE);
  // Flux skips what has not drifted. Other tools apply everything.
  const input = objects.map((object) => JSON.stringify(object)).join('\n');
  await kubectl(['apply', '--server-side', '--force-conflicts', '--filename=-'], { input });
  expect(await flux.reconcile(objects)).toContain('Deployment/sluice');
  // The operator may replace a path between Flux's reading and its dry run.
  await eventually(async () => expect(await flux.reconcile(objects)).toEqual([]), 30_000);
  expect(await state()).toEqual(before);
  await operatorIsUp();
});

test('a step outlasts a reinstall with all of its log, and the new installation serves adopted records', async () => {
  const namespace = await freshNamespace();
  const uidOf = async () => (await getJson(namespace, 'namespace', namespace)).metadata.uid;
  const listed = async () =>
    JSON.parse((await sluice(namespace, ['list', '--output=json'])).stdout).map(({ name }) => name);
  await (await startRun(namespace, 'earlier', GATE)).reaches('ask', 'Waiting');
  const earlier = await uidOf();
  await kubectl(['delete', 'namespace', namespace]);
  await kubectl(['create', 'namespace', namespace]);
  await eventually(() => getJson(namespace, 'serviceaccount', 'default'));

  const script =
    'echo before; until [ -e away ]; do sleep 0.2; done; seq 40; until [ -e back ]; do sleep 0.2; done; echo after';
  const run = await startRun(namespace, 'across', {
    steps: [{ name: 'long', script, leases: [{ resource: 'deploy' }] }],
  });
  await eventually(async () => expect((await run.logs('long')).stdout).toBe('before\n'));
  await leaseShows(namespace, 'deploy', ['across']);
  const pod = (await run.podOf('long')).metadata.name;
  expect(await listed()).toEqual(['across']);

  await follow('Uninstall');
  await letGo(namespace, pod, 'touch /workspace/away');
  const adoptions = JSON.stringify([{ namespace, uid: await uidOf(), from: [earlier] }]);
  await install(`--set=watchNamespace=${namespace}`, `--set-json=adoptRecords=${adoptions}`);
  await operatorIsUp();
  await letGo(namespace, pod, 'touch /workspace/back');

  await run.succeeds();
  const numbers = Array.from({ length: 40 }, (_, at) => at + 1);
  expect((await run.logs('long')).stdout).toBe(['before', ...numbers, 'after', ''].join('\n'));
  expect(await run.events('PodCreated')).toMatchObject([{ worker: pod }]);
  await noLeasesIn(namespace);
  expect(await listed()).toEqual(['across', 'earlier']);
});
