import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { stepPod } from '../../../src/pods/index.ts';

const steps = [
  { name: 'blind', script: 'true', mounts: { repo: 'none' } },
  { name: 'sees', script: 'true', nodeSelector: { pool: 'gpu' } },
];

const specOf = ({ step = 'blind', workflow = { workspace: {} }, isFirst = false, ...pinned } = {}) =>
  stepPod({
    run: { name: 'run', namespace: 'team', uid: 'u' },
    pinned: {
      workflow: { steps, ...workflow },
      workspaceClaim: 'work',
      args: {},
      directories: { repo: { claim: 'data', path: '/mnt/repo' } },
      store: { claim: 'nix', closures: {} },
      singleNodeClaims: ['data', 'nix'],
      ...pinned,
    },
    step,
    isFirst,
    name: 'pod',
    installation: installation.parse({ namespace: 'system', image: 'sluice:1' }),
    channel: { url: 'https://10.0.0.1:8443', serverName: 'sluice', ca: 'CA', pod: 'POD' },
  }).spec;

test.each([
  ['a workspace', {}, ['work'], ['data', 'nix']],
  ['a workspace and the directory', { step: 'sees' }, ['work', 'data'], ['nix']],
  ['no workspace', { workflow: {} }, [], []],
  ['a workspace for many nodes', { workflow: { workspace: { accessModes: ['ReadWriteMany'] } } }, ['work'], []],
  ['a claim for one Pod', { hasSinglePodClaim: true }, ['work'], []],
  ['a claim for one Pod, as the first', { hasSinglePodClaim: true, isFirst: true }, ['work'], ['data', 'nix']],
])('a Pod with %s lists the claims that decide where its workspace is made', (_, input, mounted, listed) => {
  const { volumes, containers } = specOf(input);
  const claims = (isMounted) =>
    volumes
      .filter(({ name }) => containers[0].volumeMounts.some((mount) => mount.name === name) === isMounted)
      .flatMap(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName ?? []);
  expect([claims(true), claims(false)]).toEqual([mounted, listed]);
});

test('a Pod prefers the nodes that another step needs, if they share a workspace', () => {
  expect(specOf().affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution).toEqual([
    { weight: 100, preference: { matchExpressions: [{ key: 'pool', operator: 'In', values: ['gpu'] }] } },
  ]);
  expect(specOf({ workflow: {}, step: 'sees' }).affinity.nodeAffinity).toBeUndefined();
});
