import { expect, test } from 'vitest';
import { freshNamespace, getJson } from './support/cluster.ts';
import { startGitServer } from './support/git-server.ts';
import { sluice, startRun } from './support/runs.ts';

test('a step with an allow-list reaches what it lists through the proxy, and nothing else', async () => {
  const namespace = await freshNamespace();
  const { url } = await startGitServer(namespace, 'made-up', 'echo hello >greeting');
  const { clusterIP } = (await getJson(namespace, 'service', 'git')).spec;
  // The test cluster's allowProxy.privateTargets has the long name, but not the short one.
  const [granted, short] = [new URL(url).host, `git.${namespace}.svc:8080`];
  const secret = (key) => ({ secretKeyRef: { name: 'git', key } });
  const script = `cat greeting
    git ls-remote --heads origin | cut -f2
    for host in ${short} git.${namespace}:8080; do wget -qO- --content-on-error "http://$host/" || echo; done
    wget -S --no-proxy --tries=1 --timeout=2 "http://${clusterIP}:8080/" 2>&1 | grep -c HTTP/ || true`;
  const run = await startRun(namespace, 'listed', {
    steps: [
      {
        name: 'fetch',
        checkout: { url, secretRef: { name: 'git' } },
        env: { GIT_USERNAME: secret('username'), GIT_PASSWORD: secret('password') },
        network: { allow: [granted, short] },
        script,
      },
    ],
  });
  await run.succeeds();
  expect((await run.logs('fetch')).stdout.trim().split('\n')).toEqual([
    'hello',
    'refs/heads/main',
    expect.stringContaining('its address is private or in the cluster'),
    expect.stringContaining("the step's network.allow does not list it"),
    '0',
  ]);
  const { stdout } = await sluice(namespace, ['why', 'listed', 'fetch']);
  expect(stdout).toMatch(new RegExp(`Allowed \\d+ connections? to ${granted}`));
  expect(stdout).toContain(`Refused 1 connection to ${short}`);
});
