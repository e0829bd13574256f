import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { builtImages } from '../support/dockerfile.ts';
import { follow } from '../support/operations.ts';
import { operatorIsUp, operatorPods, system } from '../support/operator.ts';
import { helm, outsideTheCheckout, pack, savedValues } from '../support/package.ts';
import { letGo, runNamed, startRun } from '../support/runs.ts';

const OPERATOR = `system:serviceaccount:${DEFAULT_NAMESPACE}:sluice`;

const dir = outsideTheCheckout();
const [chart, plain] = ['charts/sluice', 'install/sluice.yaml'].map((path) => join(dir, 'package', path));
let [values, served, other] = ['', '', ''];
let restored = false;

const install = (...flags) =>
  helm('upgrade', '--install', 'sluice', chart, `--values=${values}`, '--wait', '--force-conflicts', ...flags);

beforeAll(async () => {
  await execa('tar', ['--extract', `--file=${await pack(dir)}`, `--directory=${dir}`]);
  [values, served, other] = await Promise.all([savedValues(dir), freshNamespace(), freshNamespace()]);
  await operatorIsUp();
});

afterAll(async () => {
  if (values && !restored) await install();
  rmSync(dir, { recursive: true });
});

test('an upgrade to another image and to one namespace, during a Run, loses nothing', async () => {
  const { repository, tag, sluice: image } = await builtImages([]);
  const waiting = await startRun(other, 'waiting', { steps: [{ name: 'ask', gate: { question: 'Go' } }] });
  const run = await startRun(served, 'across', {
    steps: [{ name: 'long', script: 'echo before; until [ -e go ]; do sleep 0.2; done; echo after' }],
  });
  await Promise.all([run.reaches('long', 'Running'), waiting.reaches('ask', 'Waiting')]);
  const pod = (await run.podOf('long')).metadata.name;
  const database = async () => (await getJson(DEFAULT_NAMESPACE, 'pod', 'sluice-mongodb-0')).metadata.uid;
  const before = await database();

  await install(
    `--set-string=image.repository=${repository},image.tag=${tag},watchNamespace=${served}`,
    '--set=disruptionBudget=true,admissionFrom[0].ipBlock.cidr=10.0.0.0/8',
  );
  await operatorIsUp();
  expect((await operatorPods()).map(({ spec }) => spec.containers[0].image)).toEqual([image, image]);
  expect(await database()).toBe(before);

  const fresh = await startRun(served, 'fresh', { steps: [{ name: 'who', script: 'id -un; id -u' }] });
  await letGo(served, pod, 'touch /workspace/go');
  await Promise.all([run.succeeds(), fresh.succeeds()]);
  expect((await run.logs('long')).stdout).toBe('before\nafter\n');
  expect(await run.events('PodCreated')).toMatchObject([{ worker: pod }]);
  expect((await fresh.logs('who')).stdout).toMatch(/^sluice\n65532\n/);
});

test('it then has rights in that namespace only, checks nothing elsewhere, and is kept available', async () => {
  const may = async (namespace) =>
    (await kubectl(['auth', 'can-i', 'create', 'pods', '-n', namespace, `--as=${OPERATOR}`], { reject: false })).stdout;
  expect(await Promise.all([may(served), may(other)])).toEqual(['yes', 'no']);
  const invalid = { steps: [{ name: 'a', script: 'true', next: ['nowhere'] }] };
  await expect(startRun(served, 'invalid', invalid)).rejects.toThrow('nowhere');
  expect(await (await startRun(other, 'invalid', invalid)).status()).toEqual({ observedGeneration: -1 });

  await system(['wait', 'poddisruptionbudget/sluice', '--for=jsonpath={.status.disruptionsAllowed}=1']);
  const { ingress } = (await getJson(DEFAULT_NAMESPACE, 'networkpolicy', 'sluice')).spec;
  const open = ingress.filter(({ from }) => !from).flatMap(({ ports }) => ports.map(({ port }) => port));
  expect(open).toEqual([8443, 8080, 8444, 8081]);
});

test('an uninstall leaves no webhook, and a new install finds every Run and record', async () => {
  await follow('Uninstall');
  expect((await kubectl(['get', 'mutatingwebhookconfigurations', '--output=name'])).stdout).not.toContain('sluice');
  expect((await runNamed(served, 'across').status()).phase).toBe('Succeeded');
  await startRun(served, 'unhindered', { steps: [{ name: 'ask', gate: { question: 'Go' } }] });
  await kubectl(['apply', '--server-side', '--force-conflicts', '--dry-run=server', '--filename', plain]);

  await install();
  restored = true;
  await operatorIsUp();
  expect((await runNamed(served, 'across').logs('long')).stdout).toBe('before\nafter\n');
  await runNamed(other, 'waiting').answer('ask');
  await runNamed(other, 'waiting').succeeds();
});
