import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { stepPod } from '../../../src/pods/index.ts';
import { errorsOf } from '../validation/errors.ts';

const podOf = (own, workflow = {}, role = undefined) =>
  stepPod({
    run: { name: 'ci', namespace: 'team', uid: 'uid' },
    pinned: {
      workflow: { steps: [{ name: 'a', script: 'true', ...own }], ...workflow },
      args: {},
      directories: {},
      singleNodeClaims: [],
    },
    step: 'a',
    role,
    name: 'pod',
    installation: installation.parse({
      namespace: 'system',
      image: 'sluice:1',
      steps: { imagePullSecrets: ['shared'], podLabels: { billed: 'ci' } },
    }),
    channel: { url: 'https://10.0.0.1:8443', serverName: 'sluice', ca: 'CA', pod: 'POD' },
  });

const onNodes = (requirement) => ({
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions: [requirement] }] },
  },
});
const affinity = onNodes({ key: 'pool', operator: 'In', values: ['ci'] });

test.each([undefined, 'checkout'])(
  'the Pod fields of a step and of defaults reach its Pod with the role %s',
  (role) => {
    const defaults = {
      affinity,
      priorityClassName: 'low',
      podLabels: { team: 'a', tier: 'x' },
      podAnnotations: { note: 'é' },
    };
    const { metadata, spec } = podOf({ podLabels: { tier: 'y', billed: 'other' } }, { defaults }, role);
    expect(metadata).toMatchObject({ labels: { team: 'a', tier: 'y', billed: 'ci' }, annotations: { note: 'é' } });
    expect(spec).toMatchObject({ affinity, priorityClassName: 'low' });
  },
);

test("a step's pull Secrets join the installer's", () => {
  const { spec } = podOf({ imagePullSecrets: [{ name: 'own' }, { name: 'shared' }] });
  expect(spec.imagePullSecrets).toEqual([{ name: 'shared' }, { name: 'own' }]);
});

test('a step with an affinity still stays beside its workspace, by preference if it requires other Pods', () => {
  const required = (pod) => pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution;
  const together = required(podOf({}, { workspace: {} }));
  const pod = podOf({ affinity }, { workspace: {} });
  expect([required(pod), pod.spec.affinity.nodeAffinity]).toEqual([together, affinity.nodeAffinity]);

  const terms = [{ labelSelector: { matchLabels: { app: 'db' } }, topologyKey: 'zone' }];
  const beside = podOf(
    { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } } },
    { workspace: {} },
  );
  expect(beside.spec.affinity.podAffinity).toEqual({
    requiredDuringSchedulingIgnoredDuringExecution: terms,
    preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm: together[0] }],
  });
});

test.each([
  [{ podLabels: { 'sluice.dev/network': 'open' } }, 'reserved'],
  [{ podLabels: { 'claim.sluice.dev/x': 'shared' } }, 'reserved'],
  [{ podAnnotations: { 'sluice.dev/run': 'other' } }, 'reserved'],
  [{ podLabels: { 'a b': 'c' } }, 'must be a label key'],
  [{ podLabels: { a: 'b c' } }, 'must be a label value'],
  [{ podLabels: { a: '{{ run.name }}' } }, 'cannot be a template'],
  [{ podAnnotations: { 'k8s.v1.cni.cncf.io/networks': 'lan' } }, 'network: open'],
  [{ affinity: onNodes({ key: 'pool', operator: 'In' }) }, 'needs "values"'],
  [{ affinity: onNodes({ key: 'pool', operator: 'Exists', values: ['a'] }) }, 'takes no "values"'],
  [{ affinity: onNodes({ key: 'cores', operator: 'Gt', values: ['many'] }) }, 'one whole number'],
  [{ affinity: { nodeAfinity: {} } }, 'Did you mean "nodeAffinity"?'],
  [{ imagePullSecrets: ['own'] }, '{ name: "own" }'],
  [{ image: 'node:{{ item.node }}' }, 'Only a step with "forEach"'],
  [{ resources: { limits: { memory: '{{ args.gibs }}Gi' } } }, 'gibs'],
])('%j is refused', (own, message) => {
  expect(errorsOf('Workflow', { steps: [{ name: 'a', script: 'true', ...own }] })).toMatchObject([
    { message: expect.stringContaining(message) },
  ]);
});
