import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { afterAll, expect, test } from 'vitest';
import { outbound } from '../../../src/api/outbound.ts';
import { DIALECTS } from '../../../src/server/gateway/dialects.ts';
import { providerDispatchers } from '../../../src/server/gateway/providers.ts';
import { relay } from '../../../src/server/gateway/relay.ts';
import { prepare } from '../../../src/server/gateway/request.ts';
import { trustAuthorities } from '../../../src/server/outbound/authorities.ts';
import { outboundProxy } from '../../../src/server/outbound/proxy.ts';
import { ELSEWHERE, PROXY_USER, privateAuthority, startProxy } from '../../support/proxy.ts';

const [proxy, { ca, cert, key }] = await Promise.all([startProxy(PROXY_USER), privateAuthority()]);
const answer = (request, response) => request.resume().on('end', () => response.end('{"said":"hello"}'));
const servers = [https.createServer({ cert, key }, answer), http.createServer(answer)];
await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
const [secure, plain] = servers.map((server) => server.address().port);
const usual = getCACertificates();
afterAll(() => {
  setDefaultCACertificates(usual);
  proxy.stop();
  for (const server of servers) server.close().closeAllConnections();
});

async function call(baseUrl, { noProxy = [], password = PROXY_USER.password } = {}) {
  const client = { get: async () => ({ data: { username: btoa(PROXY_USER.username), password: btoa(password) } }) };
  const settings = outbound.parse({ proxy: proxy.url, proxySecret: 'proxy', noProxy });
  const dispatcher = await providerDispatchers(outboundProxy(client, { namespace: 'own', outbound: settings }))(
    baseUrl,
  );
  const dialect = DIALECTS['anthropic-messages'];
  const request = prepare({ model: 'm' }, dialect, { name: 'm', maxOutputTokens: 500 });
  const before = proxy.requests().length;
  const exchange = {
    dispatcher,
    dialect,
    key: 'made-up',
    request,
    query: '',
    headers: {},
    signal: new AbortController().signal,
  };
  const { rest } = await relay({ ...exchange, provider: { name: 'p', baseUrl }, response: { setHeader() {} } });
  return { text: rest.message ?? rest, proxied: proxy.requests().slice(before) };
}

test('the gateway reaches a provider through the proxy, once it trusts its authority', async () => {
  const url = `https://${ELSEWHERE}:${secure}`;
  expect((await call(url)).text).toMatch(/cannot be reached through the proxy \(UNABLE_TO_VERIFY/);
  trustAuthorities(`# Our own\n${ca}`);
  expect(await call(url)).toEqual({ text: '{"said":"hello"}', proxied: [`CONNECT ${ELSEWHERE}:${secure}`] });
  expect(getCACertificates().length).toBeGreaterThan(100);
  expect((await call(url, { password: 'wrong' })).text).toMatch(/through the proxy \(the proxy answered 40[17]\)/);
});

test.each([
  [ELSEWHERE, [], 1],
  [ELSEWHERE, [`${ELSEWHERE}/8`], 0],
  ['127.0.0.1', [], 0],
])('a provider at %s, with noProxy %j, takes %i requests of the proxy', async (host, noProxy, count) => {
  const { text, proxied } = await call(`http://${host}:${plain}`, { noProxy });
  expect([text, proxied.length]).toEqual(['{"said":"hello"}', count]);
});

test('a Secret without a password and a damaged certificate are named', async () => {
  await expect(call(`http://${ELSEWHERE}:${plain}`, { password: '' })).rejects.toThrow('Secret own/proxy is missing');
  expect(() => trustAuthorities(ca + ca.replace(/\n.{40}/, '\n'))).toThrow('Certificate 2 in outbound.');
});
