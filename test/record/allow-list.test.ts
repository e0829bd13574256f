import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { ALLOW_LABELS, addressRules, networkLabels } from '../../src/api/allow-list.ts';
import { outbound } from '../../src/api/outbound.ts';
import { NETWORK_POLICIES, PODS } from '../../src/controller/kinds.ts';
import { createLogger } from '../../src/controller/log.ts';
import { proxyPass } from '../../src/identity/proxy-pass.ts';
import { signerOf } from '../../src/identity/signer.ts';
import { MOST_TARGETS } from '../../src/protocol/connections.ts';
import { operatorClient } from '../../src/server/allow/operator-client.ts';
import { allowProxy } from '../../src/server/allow/proxy.ts';
import { registerConnections } from '../../src/server/allow/routes.ts';
import { addressCheck } from '../../src/server/allow/rules.ts';
import { answerErrors } from '../../src/server/errors.ts';
import { secureApp } from '../../src/server/listeners.ts';
import { proxyWith } from '../../src/server/outbound/proxy.ts';
import { eventDetail } from '../../src/views/text/events.ts';
import { explainStep } from '../../src/views/why/explain.ts';
import { runScript } from '../process/runner/operator.ts';
import { ELSEWHERE, PROXY_USER, privateAuthority, startProxy } from '../support/proxy.ts';
import { script, startRun, stepOf } from './runs/support.ts';
import { freshRecord } from './support.ts';
import { eventually, World } from './world.ts';

vi.setConfig({ testTimeout: 180_000 });

const { ca, cert, key } = await privateAuthority();
const keys = signerOf(() => 'made-up');
const caller = { run: { namespace: 'team', name: 'run', uid: 'uid' }, worker: 'pod' };

const site = mkdtempSync(join(tmpdir(), 'sluice-site-'));
const SEED = `git init -q package; cd package; echo hello >greeting; echo '{"name":"kit","version":"1.0.0"}' >package.json
  tar czf ../kit.tgz -C .. package/greeting package/package.json; cp greeting ..; head -c 20000000 /dev/urandom >../large
  git add .; git -c user.name=a -c user.email=a@localhost commit -qm one
  git clone -q --bare . ../repo.git; git -C ../repo.git update-server-info`;
await execa('sh', ['-ec', SEED], { cwd: site });

let requests = 0;
function serve({ url, headers }, response) {
  requests++;
  const versions = { '1.0.0': { name: 'kit', version: '1.0.0', dist: { tarball: `https://${headers.host}/kit.tgz` } } };
  if (url === '/kit') return response.end(JSON.stringify({ name: 'kit', 'dist-tags': { latest: '1.0.0' }, versions }));
  if (url === '/host') return response.end(headers.host);
  try {
    response.end(readFileSync(join(site, url.split('?')[0])));
  } catch {
    response.writeHead(404).end('not here');
  }
}

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}
const servers = [https.createServer({ cert, key }, serve), http.createServer(serve)];
const [secure, plain] = await Promise.all(servers.map(portOf));
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** The real proxy, the operator's route and MongoDB. Every name but one is the test's own server on loopback. */
async function setUp({ privateTargets = ['127.0.0.1/32'], phase = 'Running', upstream = undefined } = {}) {
  const { record } = freshRecord();
  const operator = secureApp({ tls: { cert, key }, onRenewed() {} });
  answerErrors(operator, createLogger('error'));
  const pod = { metadata: { labels: networkLabels({ allow: [] }) }, status: { phase } };
  registerConnections(operator, { client: { get: async () => pod }, keys, record });
  const url = await operator.listen({ host: '127.0.0.1', port: 0 });
  const lookedUp = [];
  const proxy = allowProxy({
    post: operatorClient({ url, serverName: 'operator.example.test', ca: () => ca }),
    mayDial: addressCheck(addressRules.parse({ privateTargets })),
    async resolve(host) {
      lookedUp.push(host);
      if (host.startsWith('unknown.')) throw new Error('ENOTFOUND');
      return [{ address: '127.0.0.1', family: 4 }];
    },
    upstream,
  });
  const port = await portOf(proxy);
  onTestFinished(() => {
    for (const server of [proxy, operator.server]) server.close().closeAllConnections();
  });
  return {
    record,
    lookedUp,
    recorded: () => record.connections.of(caller.run.uid, caller.worker),
    run(context, allow, text, signer = keys) {
      const allowProxy = { url: `http://127.0.0.1:${port}`, pass: proxyPass({ ...caller, allow }, signer) };
      return runScript(context, text, {
        command: { timeoutSecs: 150, outbound: { allow, allowProxy, authorities: ca } },
      });
    },
  };
}

test('git, npm and wget reach listed hosts unconfigured, and each connection is recorded', async (context) => {
  const { run, recorded } = await setUp();
  const { exitCode, out, err } = await run(
    context,
    [`git.example.test:${secure}`, `npm.example.test:${secure}`, `*.example.test:${plain}`],
    `git clone -q https://git.example.test:${secure}/repo.git; cat repo/greeting
    npm install --silent --prefix . --no-audit --no-update-notifier --registry https://npm.example.test:${secure} kit
    cat node_modules/kit/greeting
    wget -qO- https://git.example.test:${secure}/large | cmp - ${site}/large
    wget -qO- --header 'Host: other.example' http://web.example.test:${plain}/host; echo
    wget -qO- --content-on-error http://web.example.test:${plain}/missing || true`,
  );
  expect({ exitCode, out }, err).toEqual({ exitCode: 0, out: `hello\nhello\nweb.example.test:${plain}\nnot here` });
  expect(await recorded()).toEqual([
    { host: 'git.example.test', port: secure, count: expect.any(Number) },
    { host: 'npm.example.test', port: secure, count: expect.any(Number) },
    { host: 'web.example.test', port: plain, count: 2 },
  ]);
});

const fetchAll = (...hosts) => hosts.map((host) => `wget -O- ${host}/greeting || true`).join('\n');

test('a host or port that is not listed, a private address and an unknown name are refused, and recorded', async (context) => {
  const { run, recorded, lookedUp } = await setUp({ privateTargets: [] });
  const before = requests;
  const { out, err } = await run(
    context,
    [`own.example.test:${secure}`, `unknown.example.test:${plain}`],
    fetchAll(
      `https://other.example.test:${secure}`,
      `http://own.example.test:${plain}`,
      `https://own.example.test:${secure}`,
      `http://unknown.example.test:${plain}`,
    ),
  );
  expect([out, requests]).toEqual(['', before]);
  expect(err).toContain(`refused to connect to other.example.test:${secure}`);
  expect(err).toContain('allowProxy.privateTargets');
  expect((await recorded()).map(({ refusal }) => refusal)).toEqual([
    'NotListed',
    'NotListed',
    'PrivateAddress',
    'UnknownHost',
  ]);
  expect(lookedUp).toEqual(['own.example.test', 'unknown.example.test']);
});

test.for([
  ['of another installation', {}, signerOf(() => 'other')],
  ['of a Pod that has ended', { phase: 'Succeeded' }, keys],
])('a pass %s opens nothing', async ([, options, signer], context) => {
  const { run, lookedUp } = await setUp(options);
  const host = `own.example.test:${plain}`;
  const { out, err } = await run(context, [host], fetchAll(`http://${host}`), signer);
  expect([out, lookedUp]).toEqual(['', []]);
  expect(err).toContain("no running step's pass");
});

test('a connection that the record has no room for is not made, and a repeated note counts once', async (context) => {
  const { run, record, recorded } = await setUp();
  const many = Array.from({ length: MOST_TARGETS.allowed }, (_, at) => ({ host: `h${at}`, port: 1, count: 1 }));
  await Promise.all([1, 2].map(() => record.connections.add(caller.run, caller.worker, 'same', many)));
  const host = `own.example.test:${plain}`;
  expect(await run(context, [host], fetchAll(`http://${host}`))).toMatchObject({
    out: '',
    err: expect.stringContaining('at most'),
  });
  expect(await recorded()).toEqual([...many, { host: '*', port: 0, refusal: 'TooMany', count: 1 }]);
});

test("the installation's own proxy is used, with its credentials", async (context) => {
  const outer = await startProxy(PROXY_USER);
  onTestFinished(outer.stop);
  const settings = outbound.parse({ proxy: outer.url, proxySecret: 'proxy' });
  const data = { username: btoa(PROXY_USER.username), password: btoa(PROXY_USER.password) };
  const { run } = await setUp({ upstream: proxyWith({ namespace: 'own', outbound: settings }, async () => data) });
  const host = `${ELSEWHERE}:${secure}`;
  expect((await run(context, [host], fetchAll(`https://${host}`))).out).toBe('hello\n');
  expect(outer.requests()).toEqual([`CONNECT ${host}`]);
});

test("an attempt's connections end up in its last event, its failure and why", async () => {
  const world = new World();
  const run = await startRun(world, 'run', { steps: [script('build', { network: { allow: ['a.example'] } })] });
  await eventually(() => expect(world.executions).toEqual(['run/build']));
  const [{ metadata }] = world.objects.all(PODS);
  expect(metadata.labels).toMatchObject({ ...networkLabels('none'), ...ALLOW_LABELS });
  expect(world.objects.all(NETWORK_POLICIES).map((it) => it.metadata.name)).toContain('sluice-network-allow');
  const [allowed, refused] = [
    { host: 'a.example', port: 443, count: 1 },
    { host: 'b.example', port: 80, refusal: 'NotListed', count: 1 },
  ];
  const { uid } = world.run('run').metadata;
  await world.record.connections.add({ ...caller.run, uid }, metadata.name, 'note', [allowed, refused, allowed]);
  world.reports.set('build', { exitCode: 1 });

  expect(stepOf(await run.finished(), 'build').message).toContain('refused to connect to b.example:80');
  const [ended] = await run.events('AttemptEnded');
  expect(eventDetail(ended)).toContain('allowed a.example:443 (2 times); refused b.example:80');
  expect(JSON.stringify(explainStep(await run.events(), 'build'))).toContain('Allowed 2 connections to a.example:443.');
  await run.replays();
});
