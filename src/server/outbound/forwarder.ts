import type { LookupAddress } from 'node:dns';
import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import https from 'node:https';
import { connect, type LookupFunction } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { Target } from '../../protocol/connections.ts';
import { splice } from '../../protocol/splice.ts';
import { HttpError } from '../errors.ts';
import type { OutboundProxy } from './proxy.ts';
import { targetOf } from './target.ts';

/** Through the installation's proxy, or straight to one of these addresses and no other. */
export type Way = { proxy: OutboundProxy } | { addresses: LookupAddress[] };

const ignore = () => {};

const endToEnd = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(proxy-|(connection|keep-alive)$)/.test(name)));

const failureOf = (error: NodeJS.ErrnoException): HttpError =>
  error instanceof HttpError
    ? error
    : new HttpError(502, `The server, or the proxy before it, cannot be reached (${error.code ?? error.name}).`);

const refusalOf = (status = 502): HttpError =>
  status === 407
    ? new HttpError(502, 'The proxy refused the credentials in outbound.proxySecret.')
    : new HttpError(status, `The proxy or the server behind it answered with ${status}.`);

/** Ends a connection that the HTTP server has handed over. */
export function refuse(socket: Duplex, error: Error): void {
  const { statusCode, message } = failureOf(error);
  const head = `HTTP/1.1 ${statusCode} ${message}\r\nConnection: close\r\nContent-Length: ${Buffer.byteLength(message)}`;
  socket.end(`${head}\r\n\r\n${message}`, () => socket.destroy());
}

/** Aborts if the client hangs up before `settle`. */
function watch(client: Duplex | ServerResponse) {
  const gone = new AbortController();
  const abort = () => gone.abort();
  if (client.destroyed) abort();
  client.once('close', abort);
  return { signal: gone.signal, settle: () => void client.off('close', abort) };
}

/** A second look-up could give another address than the one that was checked. */
function dial({ port }: Target, addresses: LookupAddress[], signal: AbortSignal) {
  const lookup: LookupFunction = (_host, _options, done) => done(null, addresses);
  const patiently = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2000, keepAlive: true };
  return connect({ host: 'checked.invalid', port, lookup, signal, allowHalfOpen: true, noDelay: true, ...patiently });
}

async function askProxy(proxy: OutboundProxy, options: http.RequestOptions) {
  const authorization = await proxy.authorization();
  const headers = { ...options.headers, ...(authorization && { 'proxy-authorization': authorization }) };
  // Node would check the proxy's certificate against the Host header, which names the target.
  const servername = /^[\d.]+$|:/.test(proxy.url.hostname) ? '' : proxy.url.hostname;
  const { request } = proxy.url.protocol === 'https:' ? https : http;
  return request(proxy.url, { ...options, headers, servername, agent: false } as https.RequestOptions);
}

async function openTunnel(target: Target, way: Way, signal: AbortSignal): Promise<Duplex> {
  if ('addresses' in way) {
    const socket = dial(target, way.addresses, signal).on('error', ignore);
    await once(socket, 'connect');
    return socket;
  }
  const path = `${target.host}:${target.port}`;
  const outgoing = await askProxy(way.proxy, { method: 'CONNECT', path, headers: { host: path }, signal });
  outgoing.on('error', ignore).end();
  const [{ statusCode }, socket, first] = (await once(outgoing, 'connect')) as [IncomingMessage, Duplex, Buffer];
  if (statusCode !== 200) {
    socket.destroy();
    throw refusalOf(statusCode);
  }
  socket.unshift(first);
  return socket;
}

/**
 * An HTTP proxy that listens nowhere. `wayTo` says how to go on, or throws an HttpError.
 * No error's body is passed back from another proxy, whose error page may quote the request with its credentials.
 */
export function forwarder(wayTo: (target: Target, client: Duplex) => Promise<Way>): Server {
  async function tunnel({ method, url }: IncomingMessage, client: Duplex, early: Buffer): Promise<void> {
    const { path, ...target } = targetOf(method, url);
    const way = await wayTo(target, client);
    const { signal, settle } = watch(client);
    const upstream = await openTunnel(target, way, signal);
    settle();
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    upstream.write(early);
    splice(client, upstream);
  }

  async function pass(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { path, ...target } = targetOf(incoming.method, incoming.url);
    const way = await wayTo(target, incoming.socket);
    const { signal } = watch(response);
    // The client's own Host header could name another site of the same server.
    const host = target.port === 80 ? target.host : `${target.host}:${target.port}`;
    const options = { method: incoming.method, headers: { ...endToEnd(incoming.headers), host }, signal };
    const outgoing =
      'proxy' in way
        ? await askProxy(way.proxy, { ...options, path: `http://${host}${path}` })
        : http.request({ ...options, path, createConnection: () => dial(target, way.addresses, signal) });
    incoming.pipe(outgoing.on('error', ignore));
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    const { statusCode = 502, headers } = answer;
    if (statusCode >= 400 && 'proxy' in way) {
      answer.destroy();
      // git sends its password only when it is asked to.
      if (headers['www-authenticate']) response.setHeader('www-authenticate', headers['www-authenticate']);
      throw refusalOf(statusCode);
    }
    pipeline(answer, response.writeHead(statusCode, endToEnd(headers)), ignore);
  }

  return http
    .createServer({ requestTimeout: 0 })
    .on('connect', (incoming, client, early) => {
      tunnel(incoming, client, early).catch((error) => refuse(client, error));
    })
    .on('request', (incoming, response) => {
      pass(incoming, response).catch((error) => {
        const { statusCode, message } = failureOf(error);
        response.writeHead(statusCode, message, { connection: 'close' }).end(message);
      });
    });
}
