import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { podContentsOf } from '../../../src/pods/roles.ts';

const secret = (name) => ({ secretKeyRef: { name, key: 'key' } });

const pinned = {
  workflow: {
    arguments: [{ name: 'data', type: 'directory', mount: { access: 'rw' } }],
    workspace: {},
    tools: [{ name: 'push', script: 'true', image: 'tool', env: { KEY: secret('writer') }, mounts: { data: 'none' } }],
    steps: [
      {
        name: 'work',
        agent: { tools: ['push'] },
        env: { KEY: secret('own') },
        checkout: { url: '/r', secretRef: { name: 'reader' } },
      },
    ],
  },
  args: {},
  directories: { data: { claim: 'data', path: '/mnt/data' } },
};

test.each([
  [undefined, 'agents', ['own'], 'none', ['/workspace rw', '/mnt/data rw']],
  ['checkout', 'sluice', ['reader'], 'open', ['/workspace rw', '/mnt/data ro']],
  ['inspect', 'sluice', ['own'], 'none', ['/workspace ro']],
  ['diagnose', 'agents', [], 'none', []],
  ['tool.push', 'tool', ['writer'], 'none', ['/workspace ro']],
])('the Pod for %s has only what it needs', (role, ...expected) => {
  const { settings, mounts } = podContentsOf({
    run: { name: 'r', namespace: 'n', uid: 'u' },
    pinned,
    step: 'work',
    role,
    installation: installation.parse({ namespace: 's', image: 'sluice', agents: { image: 'agents' } }),
  });
  expect([
    settings.image,
    [...new Set(Object.values(settings.env ?? {}).map(({ secretKeyRef }) => secretKeyRef.name))],
    settings.network ?? 'none',
    mounts.map(({ path, readOnly }) => `${path} ${readOnly ? 'ro' : 'rw'}`),
  ]).toEqual(expected);
});

const contents = (workflow, role) =>
  podContentsOf({
    run: { name: 'r', namespace: 'n', uid: 'u' },
    pinned: { ...pinned, workflow: { ...pinned.workflow, ...workflow } },
    step: 'work',
    role,
    installation: installation.parse({ namespace: 's', image: 'sluice' }),
  });
const [work] = pinned.workflow.steps;

test.each([
  ['an agent', work, undefined, ['PLAIN', 'KEY']],
  ['a script', { ...work, agent: undefined }, undefined, ['TOKEN', 'PLAIN', 'KEY']],
  ['a capsule', work, 'tool.push', ['TOKEN', 'PLAIN', 'KEY']],
])('of the default variables, %s gets those that it should', (_, step, role, names) => {
  const defaults = { env: { TOKEN: secret('shared'), PLAIN: 'text' } };
  expect(Object.keys(contents({ defaults, steps: [step] }, role).settings.env)).toEqual(names);
});

test.each([
  [undefined, []],
  ['tool.push', []],
  ['checkout', ['/workspace']],
])("a cached step's Pod for %s can write to %j", (role, paths) => {
  const workflow = { steps: [{ ...work, cache: { key: 'k' } }], tools: [{ name: 'push', script: 'true' }] };
  const { mounts } = contents(workflow, role);
  expect([mounts.length, mounts.filter((it) => !it.readOnly).map((it) => it.path)]).toEqual([2, paths]);
});

test.each([
  [undefined, 'writer'],
  ['checkout', 'reader'],
])("the Pod for %s gets the host of git's Secret, if that has one", (role, name) => {
  const { settings } = contents({ steps: [{ ...work, env: { GIT_PASSWORD: secret('writer') } }] }, role);
  expect(settings.env.SLUICE_GIT_HOST).toEqual({ secretKeyRef: { name, key: 'host', optional: true } });
});
