import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { LABELS } from '../../../src/api/names.ts';
import { directHosts, outbound } from '../../../src/api/outbound.ts';
import { installNix } from '../../../src/dev/tools/nix.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { workerToken } from '../../../src/identity/workers.ts';
import { outboundProxy } from '../../../src/server/outbound/proxy.ts';
import { serveProxyTunnel } from '../../../src/server/outbound/tunnel.ts';
import { ELSEWHERE, PROXY_USER, privateAuthority, startProxy } from '../../support/proxy.ts';
import { runScript } from '../runner/operator.ts';

const [open, locked, { ca, cert, key }] = await Promise.all([startProxy(), startProxy(PROXY_USER), privateAuthority()]);
const { bin: nix } = await installNix();

const site = mkdtempSync(join(tmpdir(), 'sluice-site-'));
await execa({ cwd: site, shell: true })`${`set -e; git init -q work; cd work; echo hello >greeting; git add .
  git -c user.name=a -c user.email=a@localhost commit -qm one; cp greeting ..; head -c 20000000 /dev/urandom >../large
  git clone -q --bare . ../repo.git; git -C ../repo.git update-server-info`}`;

function serve({ url, headers }, response) {
  if (headers['proxy-authorization']) return response.writeHead(500).end();
  try {
    response.end(readFileSync(join(site, url.split('?')[0])));
  } catch {
    response.writeHead(404).end('the page of an error');
  }
}
const servers = [https.createServer({ cert, key }, serve), http.createServer(serve)];
await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
const [secure, plain] = servers.map((server) => `${ELSEWHERE}:${server.address().port}`);
afterAll(() => {
  for (const proxy of [open, locked]) proxy.stop();
  for (const server of servers) server.close().closeAllConnections();
});

const direct = directHosts(outbound.parse({}));
const keys = signerOf(() => 'made-up');
const token = workerToken({ run: { namespace: 'team', name: 'run', uid: 'uid' }, worker: 'pod' }, keys);
const OPEN_POD = { metadata: { labels: { [LABELS.network]: 'open' } }, status: { phase: 'Running' } };

/** A runner whose operator has the proxy's credentials. */
function throughOperator({ pod = OPEN_POD, user = PROXY_USER, signer = keys } = {}) {
  const data = { username: btoa(user.username), password: btoa(`${user.password}\n`) };
  const client = { get: async ({ plural }) => (plural === 'pods' ? pod : { data }) };
  const settings = outbound.parse({ proxy: locked.url, proxySecret: 'proxy' });
  const proxy = outboundProxy(client, { namespace: 'sluice-system', outbound: settings });
  return {
    token,
    command: { outbound: { proxy: { direct }, authorities: ca } },
    onServer: (server) => serveProxyTunnel(server, proxy, { client, keys: signer }),
  };
}

const WAYS = {
  'without credentials': [open, { command: { outbound: { proxy: { url: open.url, direct }, authorities: ca } } }],
  'with credentials': [locked, throughOperator()],
};
const NIX = `${nix}/nix --extra-experimental-features nix-command --store "$PWD/store" store prefetch-file`;
const CLIENTS = {
  git: [`git clone -q https://${secure}/repo.git; cat repo/greeting`, `CONNECT ${secure}`],
  'git without TLS': [`git clone -q http://${plain}/repo.git; cat repo/greeting`, `GET http://${plain}/repo.git/HEAD`],
  wget: [`wget -qO- https://${secure}/large | cmp - ${site}/large && echo hello`, `CONNECT ${secure}`],
  Nix: [`${NIX} https://${secure}/greeting; cat store/nix/store/*-greeting`, `CONNECT ${secure}`],
};

test.for(Object.keys(WAYS).flatMap((way) => Object.keys(CLIENTS).map((client) => [client, way])))(
  '%s reaches a server with a private authority through a proxy %s',
  async ([client, way], context) => {
    const [[proxy, options], [script, request]] = [WAYS[way], CLIENTS[client]];
    const before = proxy.requests().length;
    const { exitCode, out, err } = await runScript(context, script, options);
    expect({ exitCode, out }, err).toEqual({ exitCode: 0, out: 'hello\n' });
    expect(proxy.requests().slice(before)).toContain(request);
  },
);

test('without the authority, the server is not trusted', async (context) => {
  const command = { outbound: { proxy: { url: open.url, direct } } };
  expect((await runScript(context, CLIENTS.git[0], { command })).err).toMatch(/certificate/);
});

test('a step finds the credentials neither in its variables, nor in its files, nor in an answer', async (context) => {
  const script = `env; cat "$SSL_CERT_FILE" "$SYSTEM_WGETRC"
    wget -SO- --content-on-error http://${plain}/missing || true
    wget -SO- --content-on-error --method=TRACE http://${plain}/greeting || true`;
  const { out, err } = await runScript(context, script, throughOperator());
  expect(out).toMatch(/^HTTPS_PROXY=http:\/\/127.0.0.1:\d+$/m);
  expect(out).toContain('answered with 404');
  expect(out).toContain('other than TRACE');
  for (const hidden of [PROXY_USER.password, btoa(Object.values(PROXY_USER).join(':')), 'the page of an error'])
    expect(out + err).not.toContain(hidden);
});

const REFUSED = 'Only a running step with network: open';
test.for([
  ['a Pod without network', { pod: { ...OPEN_POD, metadata: { labels: { [LABELS.network]: 'none' } } } }, REFUSED],
  ['a Pod that has ended', { pod: { ...OPEN_POD, status: { phase: 'Succeeded' } } }, REFUSED],
  ['a Pod that is gone', { pod: null }, REFUSED],
  ['a token of another installation', { signer: signerOf(() => 'other') }, 'token is not valid'],
  ['a wrong password', { user: { ...PROXY_USER, password: 'wrong' } }, /refused the credentials|answered with 401/],
])('%s gets nothing, and is told why', async ([, change, message], context) => {
  const { out, err } = await runScript(context, `wget -O- https://${secure}/greeting`, throughOperator(change));
  expect(out).toBe('');
  expect(err).toMatch(message);
});

test("the cluster and loopback are spared the proxy, and a step's own settings hold", async (context) => {
  const { command } = WAYS['without credentials'][1];
  const show = (env) =>
    runScript(context, 'echo "$https_proxy|$HTTPS_PROXY|$no_proxy|$GIT_SSL_CAINFO"', {
      command: { ...command, env: { GIT_SSL_CAINFO: '/own', ...env } },
      env: { KUBERNETES_SERVICE_HOST: '10.96.0.1' },
    });
  const apiServer = '10.96.0.1,kubernetes.default,kubernetes.default.svc,kubernetes.default.svc.cluster.local';
  const spared = `localhost,127.0.0.1,::1,.svc,.cluster.local,${apiServer},own.example`;
  expect((await show({ NO_PROXY: 'own.example' })).out).toBe(`${open.url}|${open.url}|${spared}|/own\n`);
  expect((await show({ HTTPS_PROXY: 'http://own' })).out).toBe('|http://own||/own\n');
});
