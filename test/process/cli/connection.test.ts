import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { Cluster } from '../../../src/cli/cluster/cluster.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { TICKET_MARK } from '../../../src/protocol/records.ts';
import { terminal } from '../../e2e/support/tmux.ts';
import { ELSEWHERE, PROXY_USER, privateAuthority, startProxy } from '../../support/proxy.ts';

const [proxy, { ca, cert, key }] = await Promise.all([startProxy(PROXY_USER), privateAuthority()]);
afterAll(proxy.stop);
const PROXY = proxy.url.replace('//', `//${PROXY_USER.username}:${PROXY_USER.password}@`);
const MAIN = join(projectRoot, 'src/cli/main.ts');
const apiVersion = 'client.authentication.k8s.io/v1';

/** An API server without Runs, which takes one token or a client certificate, and a kubeconfig for it. */
async function setUp({ host = '127.0.0.1', cluster = {}, exec = undefined, script = '', user = {} } = {}) {
  const accepted = { token: 'one' };
  const tls = { ca, cert, key, requestCert: true, rejectUnauthorized: false };
  const server = createServer(tls, ({ method, url, headers, socket }, response) => {
    const send = (code, body) => response.writeHead(code).end(JSON.stringify({ kind: 'Status', ...body }));
    if (headers.authorization !== `Bearer ${accepted.token}` && !socket.authorized)
      return send(401, { reason: 'Unauthorized', message: 'Unauthorized' });
    if (method === 'DELETE') return send(400, { message: `${TICKET_MARK}a.b` });
    if (url.includes('/proxy/')) return response.end('[]');
    send(200, { items: [], metadata: {}, status: {} });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const folder = mkdtempSync(join(tmpdir(), 'sluice-login-'));
  const [kubeconfig, calls] = [join(folder, 'config'), join(folder, 'calls')];
  const prelude = `#!/bin/sh
echo "$KUBERNETES_EXEC_INFO" >>${calls}
give() { printf '{"apiVersion":"${apiVersion}","kind":"ExecCredential","status":%s}' "$1"; }
`;
  writeFileSync(join(folder, 'login'), prelude + script, { mode: 0o755 });
  writeFileSync(calls, '');
  const address = `${host}:${server.address().port}`;
  const plugin = { apiVersion, command: './login', interactiveMode: 'IfAvailable', ...exec };
  const config = {
    clusters: [
      { name: 'c', cluster: { server: `https://${address}`, 'certificate-authority-data': btoa(ca), ...cluster } },
    ],
    users: [{ name: 'u', user: { ...(script || exec ? { exec: plugin } : { token: 'one' }), ...user } }],
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
    'current-context': 'c',
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  return {
    accepted,
    address,
    kubeconfig,
    calls: () => readFileSync(calls, 'utf8').split('\n').filter(Boolean).map(JSON.parse),
    list: (env = {}) =>
      execa(process.execPath, [MAIN, 'list', '--kubeconfig', kubeconfig], {
        env: { PATH: process.env.PATH, ...env },
        extendEnv: false,
        reject: false,
      }),
  };
}

describe('a proxy', () => {
  test.each([
    ['HTTPS_PROXY', { HTTPS_PROXY: PROXY }, {}, true],
    ['a network in NO_PROXY', { HTTPS_PROXY: PROXY, NO_PROXY: `a.example,${ELSEWHERE}/8` }, {}, false],
    ['proxy-url, despite NO_PROXY', { NO_PROXY: '*' }, { 'proxy-url': PROXY }, true],
  ])('%s is obeyed', async (_, env, cluster, isProxied) => {
    const { list, address } = await setUp({ host: ELSEWHERE, cluster });
    const { exitCode, stderr } = await list(env);
    expect(exitCode, stderr).toBe(0);
    expect(proxy.requests().includes(`CONNECT ${address}`)).toBe(isProxied);
  });

  test('a refusal names the proxy, but not its password', async () => {
    const { stderr } = await (await setUp({ host: ELSEWHERE })).list({ HTTPS_PROXY: PROXY.replace('@', '-not@') });
    expect(stderr).toContain(`(through the proxy ${new URL(proxy.url).host})`);
    expect(stderr).not.toContain(PROXY_USER.password);
  });
});

describe('a login plugin', () => {
  const GIVE = `give '{"token":"one"}'`;
  const PROMPT = `printf 'Code: ' >&2; read code; give "{\\"token\\":\\"$code\\"}"`;

  test('runs once, with its arguments, variables, cluster and stderr', async () => {
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'a' } }];
    const exec = { args: ['a b'], env: [{ name: 'WHO', value: 'ann' }], provideClusterInfo: true };
    const { list, calls, address } = await setUp({
      cluster: { extensions },
      exec,
      script: `echo "$1 $WHO" >&2; ${GIVE}`,
    });
    expect(await list()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('a b ann') });
    const cluster = { server: `https://${address}`, 'certificate-authority-data': btoa(ca), config: { audience: 'a' } };
    expect(calls()).toEqual([{ kind: 'ExecCredential', apiVersion, spec: { cluster, interactive: false } }]);
  });

  test.each([
    [
      'a client certificate',
      { script: `give '${JSON.stringify({ clientCertificateData: cert, clientKeyData: key })}'` },
      1,
    ],
    ['a token that has expired', { script: `give '{"token":"one","expirationTimestamp":"2001-01-01T00:00:00Z"}'` }, 2],
    ['a token that has not', { script: `give '{"token":"one","expirationTimestamp":"2999-01-01T00:00:00Z"}'` }, 1],
    ["a token of the kubeconfig's own", { script: 'exit 1', user: { token: 'one' } }, 0],
  ])('with %s, two calls succeed', async (_, options, count) => {
    const { kubeconfig, calls } = await setUp(options);
    const cluster = new Cluster({ kubeconfig });
    expect([await cluster.runs(), await cluster.runs()]).toEqual([[], []]);
    expect(calls()).toHaveLength(count);
  });

  test.each([
    [
      { exec: { command: 'no-such-plugin', installHint: 'Get it here.' } },
      /"no-such-plugin" is not installed.\nGet it here./,
    ],
    [{ exec: { interactiveMode: 'Always' } }, /needs a terminal/],
    [{ script: 'exit 3' }, /^The kubeconfig's login plugin .* failed with exit code 3/],
    [{ script: 'echo a-secret' }, /other than an ExecCredential in JSON.$/],
    [{ script: `give '{}'` }, /neither a token nor a certificate/],
    [{ script: `give '{"token":"wrong"}'` }, /refuses the kubeconfig's credentials/],
  ])('%j is an error', async (options, message) => {
    const { kubeconfig } = await setUp(options);
    await expect(new Cluster({ kubeconfig }).runs()).rejects.toThrow(message);
  });

  test('prompts before sluice watch, and again within it when the token is refused', async (context) => {
    const { kubeconfig, accepted, calls } = await setUp({ script: PROMPT });
    const { shows, keys } = await terminal(context, `${process.execPath} ${MAIN} watch --kubeconfig ${kubeconfig}`);
    await shows('Code:');
    await keys('one', 'Enter');
    expect(await shows('quit')).not.toContain('Code:');
    accepted.token = 'quite-new';
    await shows(/Code: one\nCode:/);
    await keys('quite-new');
    await shows('Code: quite-new');
    await keys('Enter');
    expect(await shows('quit')).not.toContain('Trying again');
    await keys('q');
    await shows('exited 0');
    expect(calls().map(({ spec }) => spec.interactive)).toEqual([true, true]);
  });
});
