import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { byName, chartObjects } from '../e2e/support/chart.ts';

const render = async (values) => byName(await chartObjects(values));
const podsOf = (objects) => ['Deployment/sluice', 'StatefulSet/sluice-mongodb'].map((it) => objects[it].spec.template);
const secretsOf = ({ spec }) =>
  spec.containers
    .flatMap(({ env }) => env)
    .flatMap(({ name, valueFrom }) => (valueFrom?.secretKeyRef ? [[name, valueFrom.secretKeyRef]] : []));

let usual = {};
beforeAll(async () => {
  usual = await render({});
}, 600_000);

test('the chart renders the same each time, with no entry in any Secret', async () => {
  expect(await render({})).toEqual(usual);
  const secrets = Object.values(usual).filter(({ kind }) => kind === 'Secret');
  expect(secrets.map(Object.keys)).toEqual(Array(3).fill(['apiVersion', 'kind', 'metadata']));
});

test('neither Flux nor Argo CD prunes what Helm keeps', () => {
  const kept = Object.values(usual).filter(({ metadata }) => metadata.annotations?.['helm.sh/resource-policy']);
  expect(kept).toHaveLength(7);
  for (const { metadata } of kept) {
    expect(metadata.annotations).toMatchObject({
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
      'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
    });
  }
});

test("the password comes from the operator, from the installer's Secret, or with the installer's MongoDB", async () => {
  const made = { name: 'sluice-mongodb', key: 'password' };
  expect(podsOf(usual).flatMap(secretsOf)).toEqual([
    ['MONGODB_PASSWORD', { ...made, optional: true }],
    ['MONGODB_PASSWORD', made],
  ]);
  const given = ['MONGODB_PASSWORD', { name: 'mine', key: 'password' }];
  expect(podsOf(await render({ mongodb: { passwordSecret: 'mine' } })).flatMap(secretsOf)).toEqual([given, given]);
  const own = await render({ mongodb: { existingSecret: 'records', existingSecretKey: 'url' } });
  expect(secretsOf(own['Deployment/sluice'].spec.template)).toEqual([['MONGODB_URI', { name: 'records', key: 'url' }]]);
  expect(Object.keys(own).filter((name) => name.includes('mongodb'))).toEqual([]);
});

test('for GKE, nothing has to be bound to every authenticated user', async () => {
  const readers = [{ kind: 'Group', name: 'engineers@example.com' }];
  for (const values of [{ recordReaders: readers }, { recordReaders: [], watchNamespace: 'team' }]) {
    const objects = await render(values);
    expect(objects['RoleBinding/sluice-records'].subjects).toEqual(values.recordReaders);
    expect(JSON.stringify(objects)).not.toContain('system:authenticated');
  }
  expect(usual['RoleBinding/sluice-records'].subjects).toMatchObject([{ name: 'system:authenticated' }]);
});

test('for OpenShift, no Pod names a user or a group, and none may be root', async () => {
  const objects = await render({ fixedIds: false });
  expect(JSON.stringify(podsOf(objects))).not.toMatch(/"(runAsUser|runAsGroup|fsGroup)"/);
  for (const { spec } of podsOf(objects)) expect(spec.securityContext.runAsNonRoot).toBe(true);
  expect(JSON.parse(podsOf(objects)[0].spec.containers[0].env[0].value).fixedIds).toBe(false);
  expect(podsOf(usual).map(({ spec }) => spec.securityContext)).toMatchObject([
    { runAsUser: 65532, runAsGroup: 65532 },
    { runAsUser: 999, runAsGroup: 999, fsGroup: 999 },
  ]);
});

test('the operator gets its role in a cloud, and may read the keys of a bucket and a proxy', async () => {
  const serviceAccountAnnotations = { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::123456789012:role/sluice' };
  const values = { blobs: { s3: { existingSecret: 'bucket' } }, outbound: { proxySecret: 'proxy' } };
  const objects = await render({ serviceAccountAnnotations, ...values });
  expect(objects['ServiceAccount/sluice'].metadata.annotations).toEqual(serviceAccountAnnotations);
  expect(objects['Role/sluice-operator'].rules.at(-1).resourceNames).toEqual(['sluice-keys', 'bucket', 'proxy']);
});

test('an installation for one namespace may read the library, and nothing more there', async () => {
  const objects = Object.values(await render({ watchNamespace: 'team', libraryNamespace: 'library' }));
  expect(objects.filter(({ metadata }) => metadata.namespace === 'library')).toMatchObject([
    { kind: 'Role', rules: [{ resources: ['workflows'], verbs: ['get', 'list', 'watch'] }] },
    { kind: 'RoleBinding', subjects: [{ name: 'sluice', namespace: 'sluice-system' }] },
  ]);
});

test('AKS is told to leave the webhooks alone', () => {
  const { annotations } = usual['MutatingWebhookConfiguration/sluice-sluice-system'].metadata;
  expect(annotations['admissions.enforcer/disabled']).toBe('true');
});

test("the Pods decline Istio, and take the installer's labels and annotations but for Sluice's own", async () => {
  for (const { metadata } of podsOf(usual)) expect(metadata.labels['sidecar.istio.io/inject']).toBe('false');
  const podLabels = { team: '12', 'sidecar.istio.io/inject': 'true' };
  const podAnnotations = { 'example.com/note': 'a: {{ b }}\n"c"' };
  const [operator, mongodb] = podsOf(
    await render({
      podLabels: { ...podLabels, 'app.kubernetes.io/component': 'other' },
      podAnnotations: { ...podAnnotations, 'sluice.dev/secret-paths': 'no' },
    }),
  );
  expect(operator.metadata).toMatchObject({
    labels: { ...podLabels, 'app.kubernetes.io/component': 'operator' },
    annotations: { ...podAnnotations, 'sluice.dev/secret-paths': 'true' },
  });
  expect(mongodb.metadata).toMatchObject({
    labels: { ...podLabels, 'app.kubernetes.io/component': 'mongodb' },
    annotations: podAnnotations,
  });
});

test.each([
  [{ podLabels: { team: 'a b' } }, 'podLabels'],
  [{ steps: { podAnnotations: { 'a b': 'c' } } }, 'a b'],
  [{ recordReaders: [{ kind: 'ServiceAccount', name: 'ci' }] }, 'recordReaders'],
])('Helm refuses %j', (values, named) => expect(render(values)).rejects.toThrow(named));

test('values that an earlier chart lacked may be absent, as with --reuse-values', async () => {
  const objects = await render({ fixedIds: null, recordReaders: null, podAnnotations: null });
  expect(podsOf(objects)).toEqual(podsOf(usual));
  expect(objects['RoleBinding/sluice-records']).toEqual(usual['RoleBinding/sluice-records']);
});

test("MongoDB's image has a full name, and runs without tcmalloc's per-CPU caches", () => {
  const [{ image, env }] = podsOf(usual)[1].spec.containers;
  expect(image).toBe('docker.io/library/mongo:8.0');
  expect(env).toContainEqual({ name: 'GLIBC_TUNABLES', value: 'glibc.pthread.rseq=1' });
});

test.each([
  ['10.0.0.5', false],
  ['fd00::5', true],
  ['10.0.0.5,fd00::5', true],
])('mongod on a Pod with the addresses %s has --ipv6: %s', async (POD_IPS, expected) => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-key-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const key = join(folder, 'key');
  const [shell, flag, script] = podsOf(usual)[1].spec.containers[0].command;
  const printing = script.replaceAll('/tmp/key', key).replace('exec mongod', 'echo');
  const { stdout } = await execa(shell, [flag, printing], { env: { POD_IPS } });
  expect(stdout.split(' ').includes('--ipv6')).toBe(expected);
  expect([readFileSync(key, 'utf8'), statSync(key).mode & 0o777]).toEqual([expect.stringMatching(/^\w{32}$/), 0o600]);
});
