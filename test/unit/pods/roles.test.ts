import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { outfitOf } from '../../../src/pods/roles.ts';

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
  const { settings, mounts } = outfitOf({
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
