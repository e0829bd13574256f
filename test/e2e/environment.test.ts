import { expect, test } from 'vitest';
import { apply, freshNamespace } from './support/cluster.ts';
import { startRun, stepOf } from './support/runs.ts';

test('a step gets files and variables from Secrets, ConfigMaps and templates, and leaves none in its workspace', async () => {
  const namespace = await freshNamespace();
  await apply(
    namespace,
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'keys' },
      stringData: { file: 'file-secret', TOKEN: 'env-secret' },
    },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'config' },
      data: { 'a.yaml': 'a: 1\n', REGION: 'north $(HOME)' },
    },
  );
  const secretKeyRef = { name: 'keys', key: 'file' };
  const run = await startRun(namespace, 'given', {
    workspace: {},
    steps: [
      {
        name: 'read',
        env: { ONE: { configMapKeyRef: { name: 'config', key: 'REGION' } } },
        envFrom: [{ secretRef: { name: 'keys' }, prefix: 'CI_' }, { configMapRef: { name: 'config' } }],
        files: [
          { path: '/etc/deploy/a.yaml', configMapKeyRef: { name: 'config', key: 'a.yaml' } },
          { path: '/etc/deploy/note', text: '{{ run.name }} says "é"\n$HOME\n' },
          { path: 'app/.key', secretKeyRef },
        ],
        workingDir: 'app',
        script: 'pwd; cat /etc/deploy/a.yaml /etc/deploy/note .key; echo " $CI_TOKEN ${#CI_TOKEN} $REGION $ONE"',
        next: ['after'],
      },
      { name: 'after', script: 'ls -A app; touch app/new', next: ['lacking'] },
      { name: 'lacking', files: [{ path: '/etc/key', secretKeyRef: { name: 'absent', key: 'k' } }], script: 'true' },
    ],
  });
  const status = await run.finished();
  expect((await run.logs('read')).stdout).toBe(
    '/workspace/app\na: 1\ngiven says "é"\n$HOME\n*** *** 10 north $(HOME) north $(HOME)\n',
  );
  expect([stepOf(status, 'after').phase, (await run.logs('after')).stdout]).toEqual(['Succeeded', '']);
  expect(stepOf(status, 'lacking')).toMatchObject({
    reason: 'StartFailed',
    message: expect.stringContaining('the key "k" of the Secret "absent"'),
  });
});
