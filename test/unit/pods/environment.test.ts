import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { stepPod } from '../../../src/pods/index.ts';
import { errorsOf } from '../validation/errors.ts';

const ref = (name) => ({ name, key: 'k' });
const given = {
  env: { A: { secretKeyRef: ref('hidden-a') }, B: { configMapKeyRef: ref('shown-b') } },
  envFrom: [{ secretRef: { name: 'hidden-c' } }, { configMapRef: { name: 'shown-d' } }],
  files: [
    { path: '/etc/e', secretKeyRef: ref('hidden-e') },
    { path: 'f', configMapKeyRef: ref('shown-f') },
  ],
};

function namesIn(step, role = undefined) {
  const workflow = { defaults: given, steps: [{ name: 'a', ...step }] };
  const pod = stepPod({
    run: { name: 'ci', namespace: 'team', uid: 'uid' },
    pinned: { workflow, args: {}, directories: {}, singleNodeClaims: [] },
    step: 'a',
    role,
    name: 'pod',
    installation: installation.parse({ namespace: 'system', image: 'sluice:1' }),
    channel: { url: 'https://10.0.0.1:8443', serverName: 'sluice', ca: 'CA', pod: 'POD' },
  });
  return [...JSON.stringify(pod).matchAll(/(?:hidden|shown)-(.)/g)]
    .map(([, letter]) => letter)
    .sort()
    .join('');
}

const agent = { agent: { harness: 'a#b', prompt: '' } };

test.each([
  ['a script gets all', { script: '' }, undefined, 'abcdef'],
  ['an agent gets no Secret', agent, undefined, 'bdf'],
  ['an agent gets the Secrets that it names', { ...agent, ...given }, undefined, 'abcdef'],
  ['a checkout gets nothing', { script: '' }, 'checkout', ''],
  ['a diagnosis gets nothing', { script: '' }, 'diagnose', ''],
  ['an inspection gets the Secrets, to mask them', { script: '' }, 'inspect', 'ace'],
])('of the defaults, %s', (_, step, role, letters) => expect(namesIn(step, role)).toBe(letters));

test.each([
  [{ env: { A: {} } }, 'needs one of'],
  [{ env: { A: { secretKeyRef: ref('a'), configMapKeyRef: ref('b') } } }, 'only one of'],
  [{ envFrom: [{ prefix: 'A_' }] }, 'needs one of'],
  [{ envFrom: [{ prefix: 'SLUICE_', secretRef: { name: 'a' } }] }, 'reserved'],
  [{ files: [{ path: 'a' }] }, 'needs one of'],
  [{ files: [{ path: 'a', text: '', secretKeyRef: ref('a') }] }, 'only one of'],
  [{ files: [{ path: 'a', configMapKeyRef: { name: 'a', key: 'a/b' } }] }, 'must be letters'],
  [{ files: [{ path: '../opt/sluice/runner/node', text: '' }] }, 'collides with /opt/sluice'],
  [{ files: [{ path: '.', text: '' }] }, 'collides with /workspace'],
  [{ files: [{ path: 'a/', text: '' }] }, 'must name a file'],
  [{ files: [{ path: '{{ run.name }}', text: '' }] }, 'cannot be a template'],
  [{ files: [{ path: 'a', text: '{{ args.b }}' }] }, '"b"'],
  [{ files: [{ path: 'a', text: 'é'.repeat(70_000) }] }, '140000 bytes'],
  [
    {
      files: [
        { path: 'a', text: '' },
        { path: '/workspace/a', text: '' },
      ],
    },
    'also the path of',
  ],
  [{ workingDir: '{{ nothing }}' }, 'nothing'],
])('fault %# of files or variables is refused', (own, message) => {
  expect(errorsOf('Workflow', { steps: [{ name: 'a', script: 'true', ...own }] })).toMatchObject([
    { message: expect.stringContaining(message) },
  ]);
});
