import { expect, test } from 'vitest';
import { freshNamespace } from './support/cluster.ts';
import { startRun } from './support/runs.ts';

// What a package manager does: write to the system's folders, give files away, and act as another user.
const INSTALL = `
  printf '#!/bin/sh\\necho installed\\n' >/usr/bin/tool; chmod 755 /usr/bin/tool; rm /usr/bin/wget
  touch /etc/owned; chown 100:100 /etc/owned
  node -e 'process.setgid(100); process.setuid(100); fs.writeFileSync("/etc/owned", "as 100")'
  echo "$USER $(id -u) $(tool) $(cat /etc/owned)"
  mkdir -m 700 made; echo one >made/file; chmod 600 made/file`;

test('a step that is root can install, and later steps can change what it leaves', async () => {
  const run = await startRun(await freshNamespace('baseline'), 'root', {
    workspace: {},
    steps: [
      { name: 'install', user: 'root', script: INSTALL, next: ['after'] },
      { name: 'after', script: 'id -u; echo two >>made/file; cat made/file; rm -r made; test ! -e /usr/bin/tool' },
    ],
  });
  await run.succeeds();
  expect((await run.logs('install')).stdout).toBe('root 0 installed as 100\n');
  expect((await run.logs('after')).stdout).toBe('65532\none\ntwo\n');
});

test('root is refused outside the sandbox, and under Pod Security "restricted", with the mend', async () => {
  const namespace = await freshNamespace();
  const step = { name: 'a', user: 'root', script: 'true' };
  const outside = startRun(namespace, 'outside', { steps: [{ ...step, runtimeClass: 'no-such-class' }] });
  await expect(outside).rejects.toThrow('can be root only under the RuntimeClass');
  const run = await startRun(namespace, 'restricted', { steps: [step] });
  expect((await run.finished()).steps).toMatchObject([{ reason: 'StartFailed' }]);
  expect((await run.events('AttemptEnded'))[0].result.message).toMatch(/violates PodSecurity.* is "baseline"\.$/);
});
