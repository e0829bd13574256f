import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { installation as installationSchema } from '../../../src/api/installation.ts';
import { LABELS, MOUNT_CHECK } from '../../../src/api/names.ts';
import { mountCheckScript, networkPolicies, podName, stepPod, workspaceClaim } from '../../../src/pods/index.ts';
import { resourcesOf } from '../../../src/pods/resources.ts';

const run = { name: 'land-42', namespace: 'team', uid: 'uid-1' };
const channel = { url: 'https://10.0.0.1:8443', serverName: 'sluice', ca: 'CA', pod: 'POD' };
const install = (steps) => installationSchema.parse({ namespace: 'system', image: 'sluice:1', steps });
const pin = ({ own, workflow, directories = {}, singleNodeClaims = [] } = {}) => ({
  workflow: { steps: [{ name: 'Build_it', script: 'true', ...own }], ...workflow },
  args: {},
  directories,
  singleNodeClaims,
});
const podOf = ({ steps, step = 'Build_it', of = run, role, ...rest } = {}) =>
  stepPod({ run: of, pinned: pin(rest), step, role, name: 'pod', installation: install(steps), channel });
const envOf = (pod) => Object.fromEntries(pod.spec.containers[0].env.map((it) => [it.name, it.value ?? it.valueFrom]));
const mountsOf = ({ spec }) =>
  spec.containers[0].volumeMounts.flatMap(({ name, mountPath, subPath, readOnly }) => {
    const claim = spec.volumes.find((volume) => volume.name === name).persistentVolumeClaim;
    return claim ? [[claim.claimName, subPath, mountPath, readOnly]] : [];
  });

describe('names', () => {
  test('are readable', () => expect(podName(run, 'Build_it', 2)).toMatch(/^land-42-build-it-2-[0-9a-f]{10}$/));

  test('are valid and distinct for any Run and step', async () => {
    const runName = fc.stringMatching(/^[a-z0-9][a-z0-9.-]{0,250}[a-z0-9]$/, { size: 'max' });
    const stepName = fc.stringMatching(/^[a-z][A-Za-z0-9_-]{0,61}[0-9]$/, { size: 'max' });
    const property = fc.property(runName, stepName, fc.nat(), (name, step, ordinal) => {
      const of = { ...run, name };
      const names = [
        podName(of, step, ordinal),
        podName(of, step, ordinal + 1),
        podName(of, step.toUpperCase(), ordinal),
        podName({ ...of, uid: 'uid-2' }, step, ordinal),
        workspaceClaim(of, pin({ workflow: { workspace: {} } }), install()).metadata.name,
      ];
      expect(new Set(names).size).toBe(names.length);
      for (const each of names) expect(each).toMatch(/^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$/);
      expect(podOf({ of }).metadata.labels[LABELS.run]).toMatch(/^[a-z0-9][a-z0-9.-]{0,61}[a-z0-9]$/);
    });
    await fc.assert(property);
  });
});

describe("a step's Pod", () => {
  test('belongs to its Run, and is closed and sandboxed by default', () => {
    const { metadata, spec } = podOf();
    expect(metadata.ownerReferences).toEqual([
      { apiVersion: 'sluice.dev/v1', kind: 'Run', name: 'land-42', uid: 'uid-1', controller: true },
    ]);
    expect(spec).toMatchObject({
      runtimeClassName: 'gvisor',
      automountServiceAccountToken: false,
      initContainers: undefined,
      affinity: undefined,
    });
    const [none, open] = networkPolicies('team', install()).map((policy) => policy.spec);
    expect(metadata.labels).toMatchObject(none.podSelector.matchLabels);
    expect(podOf({ own: { network: 'open' } }).metadata.labels).toMatchObject(open.podSelector.matchLabels);
    expect([none.policyTypes, open.policyTypes]).toEqual([['Ingress', 'Egress'], ['Ingress']]);
  });

  test('declines service meshes and eviction by autoscalers, unless the installer says otherwise', () => {
    expect(podOf().metadata).toMatchObject({
      labels: { 'sidecar.istio.io/inject': 'false' },
      annotations: { 'karpenter.sh/do-not-disrupt': 'true', 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' },
    });
    const steps = {
      podLabels: { team: 'a', [LABELS.network]: 'open' },
      podAnnotations: { 'karpenter.sh/do-not-disrupt': 'false' },
    };
    expect(podOf({ steps }).metadata).toMatchObject({
      labels: { team: 'a', [LABELS.network]: 'none' },
      annotations: { 'karpenter.sh/do-not-disrupt': 'false' },
    });
  });

  test('leaves its IDs to the platform if the installer says so, but is never root', () => {
    const installation = { ...install(), fixedIds: false };
    const { securityContext } = stepPod({
      run,
      pinned: pin(),
      step: 'Build_it',
      name: 'pod',
      installation,
      channel,
    }).spec;
    expect(Object.keys(securityContext)).toEqual(['runAsNonRoot', 'fsGroupChangePolicy', 'seccompProfile']);
    expect(podOf().spec.securityContext).toMatchObject({ runAsUser: 65532, runAsGroup: 65532, fsGroup: 65532 });
  });

  test('that is closed asks no name server outside itself, so that a look-up fails at once', () => {
    const pods = [podOf(), podOf({ own: { network: 'open' } })];
    expect(pods.map(({ spec }) => spec.dnsConfig?.nameservers)).toEqual([['127.0.0.1'], undefined]);
  });

  test('has no RuntimeClass only if the installer says so', () => {
    const steps = { runtimeClass: '' };
    expect(podOf({ steps }).spec.runtimeClassName).toBeUndefined();
    expect(podOf({ steps, own: { runtimeClass: 'kata' } }).spec.runtimeClassName).toBe('kata');
  });

  test.each([{ own: { image: 'alpine' } }, { steps: { image: 'alpine' } }])('brings the runner into %j', (options) => {
    const { containers, initContainers } = podOf(options).spec;
    expect([containers[0].image, initContainers[0].image]).toEqual(['alpine', 'sluice:1']);
    expect(containers[0].volumeMounts).toContainEqual(expect.objectContaining({ mountPath: '/opt/sluice/runner' }));
  });

  test('holds Secret references, and no templates', () => {
    const secret = { secretKeyRef: { name: 'keys', key: 'a' } };
    const workflow = { defaults: { env: { A: secret, B: secret } } };
    const env = envOf(podOf({ workflow, own: { env: { B: '{{ run.name }}' } } }));
    expect([env.A, env.B]).toEqual([secret, undefined]);
  });

  test.each([
    [undefined, 'A'],
    ['inspect', 'SLUICE_RUNNER_SECRET_0'],
    ['checkout', 'GIT_USERNAME,GIT_PASSWORD'],
    ['diagnose', ''],
  ])('for the role %s tells its runner to mask %j', (role, names) => {
    const own = {
      env: { A: { secretKeyRef: { name: 'keys', key: 'a' } }, B: 'b' },
      checkout: { secretRef: { name: 'git' } },
    };
    expect(envOf(podOf({ own, role })).SLUICE_RUNNER_SECRETS).toBe(names);
  });

  test('has one service account token, which is for Sluice alone', () => {
    const sources = podOf().spec.volumes.flatMap(({ projected }) => projected?.sources ?? []);
    expect(sources).toEqual([{ serviceAccountToken: { audience: 'sluice.dev/runner', path: 'token' } }]);
  });
});

test.each([
  [{}, { cpu: '100m', memory: '128Mi' }, { memory: '1Gi' }],
  [{ requests: { cpu: 2 } }, { cpu: '2', memory: '128Mi' }, { memory: '1Gi' }],
  [{ limits: { cpu: 0.05, memory: '130M' } }, { cpu: '0.05', memory: '130M' }, { cpu: '0.05', memory: '130M' }],
  [{ limits: { cpu: '1', memory: '2e8' } }, { cpu: '100m', memory: '128Mi' }, { cpu: '1', memory: '2e8' }],
  [{ requests: { memory: '2Gi' } }, { cpu: '100m', memory: '2Gi' }, { memory: '2Gi' }],
  [
    { requests: { cpu: 2 }, limits: { cpu: 1 } },
    { cpu: '2', memory: '128Mi' },
    { cpu: '1', memory: '1Gi' },
  ],
])("resources %j merge with the installer's", (own, requests, limits) => {
  const defaults = { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '1Gi' } };
  expect(resourcesOf(defaults, own)).toEqual({ requests, limits });
});

describe('directories', () => {
  const workflow = { arguments: [{ name: 'repo', mount: { access: 'rw', pathVar: 'REPO' } }, { name: 'constructor' }] };
  const directories = {
    repo: { claim: 'data', subPath: 'a', path: '/srv/$(HOME)' },
    constructor: { claim: 'data', path: '/mnt/constructor' },
  };
  const other = ['data', undefined, '/mnt/constructor', true];

  test.each([
    [{}, [['data', 'a', '/srv/$(HOME)', false], other], false, '/srv/$$(HOME)'],
    [{ repo: 'ro' }, [['data', 'a', '/srv/$(HOME)', true], other], true, '/srv/$$(HOME)'],
    [{ repo: 'none' }, [other], true, undefined],
  ])('are narrowed by %j', (mounts, expected, readOnly, variable) => {
    const pod = podOf({ workflow, directories, own: { mounts } });
    expect(mountsOf(pod)).toEqual(expected);
    expect(pod.spec.volumes.flatMap((it) => it.persistentVolumeClaim ?? [])).toEqual([{ claimName: 'data', readOnly }]);
    expect(envOf(pod).REPO).toBe(variable);
  });

  test('are checked at their roots, in the default image', () => {
    const pod = podOf({ step: MOUNT_CHECK, directories, workflow: { workspace: {}, defaults: { image: 'alpine' } } });
    expect(mountsOf(pod)).toEqual([['data', undefined, '/mnt/data', true]]);
    expect(pod.spec.containers[0].image).toBe('sluice:1');
    expect(mountCheckScript(pin({ directories: { plain: directories.constructor } }))).toBeUndefined();
  });

  test('that are missing are each named, as text', ({ onTestFinished }) => {
    const root = mkdtempSync(join(tmpdir(), 'sluice-claims-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    mkdirSync(join(root, 'data', "it's $(here)"), { recursive: true });
    writeFileSync(join(root, 'data', 'file'), '');
    const check = (...subPaths) => {
      const directories = Object.fromEntries(subPaths.map((subPath, at) => [`d${at}`, { claim: 'data', subPath }]));
      const script = mountCheckScript(pin({ directories })).replaceAll('/mnt/', `${root}/`);
      return spawnSync('sh', ['-ec', script], { encoding: 'utf8' });
    };
    expect(check("it's $(here)")).toMatchObject({ status: 0, stderr: '' });
    expect(check("it's $(here)", "no/'$(echo x)\n%s", 'file')).toMatchObject({
      status: 1,
      stderr: `Argument "d1": claim "data" has no folder "no/'$(echo x)\\n%s" (its subPath).
Argument "d2": claim "data" has no folder "file" (its subPath).\n`,
    });
  });
});

describe('Pods share a node', () => {
  const drawnTo = (pod, other) =>
    pod.spec.affinity?.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.every(({ labelSelector }) =>
      Object.entries(labelSelector.matchLabels).every(([key, value]) => other.metadata.labels[key] === value),
    ) ?? false;
  const second = { ...run, uid: 'uid-2' };
  const workspace = { workflow: { workspace: {} } };
  const claim = { directories: { repo: { claim: 'data', path: '/mnt/repo' } }, singleNodeClaims: ['data'] };
  const shared = { workflow: { workspace: { accessModes: ['ReadWriteMany'] } } };
  const without = { own: { mounts: { repo: 'none' } } };

  test.each([
    ['a workspace', workspace, workspace, true],
    ['a workspace each', workspace, { ...workspace, of: second }, false],
    ['a ReadWriteMany workspace', shared, shared, false],
    ['a claim, across Runs', { ...claim, ...workspace }, { ...claim, ...workspace, of: second }, true],
    ['a workspace, one without the claim', { ...claim, ...workspace }, { ...claim, ...workspace, ...without }, true],
    ['a claim that one does not mount', claim, { ...claim, ...without }, false],
  ])('with %s', (_, one, other, together) => {
    const [a, b] = [podOf(one), podOf(other)];
    expect([drawnTo(a, b), drawnTo(b, a)]).toEqual([together, together]);
  });
});
