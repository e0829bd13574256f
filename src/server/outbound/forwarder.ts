import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import https from 'node:https';
import { type Duplex, pipeline } from 'node:stream';
import { splice } from '../../protocol/splice.ts';
import { HttpError } from '../errors.ts';
import type { OutboundProxy } from './proxy.ts';

const ignore = () => {};

const endToEnd = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(proxy-|(connection|keep-alive)$)/.test(name)));

const failureOf = (error: NodeJS.ErrnoException): HttpError =>
  error instanceof HttpError ? error : new HttpError(502, `The proxy cannot be reached (${error.code ?? error.name}).`);

const refusalOf = (status = 502): HttpError =>
  status === 407
    ? new HttpError(502, 'The proxy refused the credentials in outbound.proxySecret.')
    : new HttpError(status, `The proxy or the server behind it answered with ${status}.`);

/** Ends a connection that the HTTP server has handed over. */
export function refuse(socket: Duplex, { statusCode, message }: HttpError): void {
  const head = `HTTP/1.1 ${statusCode} ${message}\r\nConnection: close\r\nContent-Length: ${Buffer.byteLength(message)}`;
  socket.end(`${head}\r\n\r\n${message}`, () => socket.destroy());
}

/**
 * An HTTP proxy, listening nowhere, that passes requests on to the installation's with its credentials.
 * No error's body is passed back, since a proxy's error page may quote the request with those credentials.
 */
export function forwarder(proxy: OutboundProxy): Server {
  const { request } = proxy.url.protocol === 'https:' ? https : http;

  async function send({ method, url: path, headers }: IncomingMessage, client: Duplex | ServerResponse) {
    const gone = new AbortController();
    client.once('close', () => gone.abort());
    const all = { ...endToEnd(headers), 'proxy-authorization': await proxy.authorization() };
    // Node would check the proxy's certificate against the Host header, which names the target.
    const servername = /^[\d.]+$|:/.test(proxy.url.hostname) ? '' : proxy.url.hostname;
    const options = { method, path, headers: all, servername, agent: false, signal: gone.signal };
    return request(proxy.url, options).on('error', ignore);
  }

  async function tunnel(incoming: IncomingMessage, client: Duplex, early: Buffer): Promise<void> {
    const outgoing = (await send(incoming, client)).end();
    const [{ statusCode }, upstream, first] = (await once(outgoing, 'connect')) as [IncomingMessage, Duplex, Buffer];
    if (statusCode !== 200) {
      upstream.destroy();
      throw refusalOf(statusCode);
    }
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    client.write(first);
    upstream.write(early);
    splice(client, upstream);
  }

  async function pass(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    // The answer to a TRACE is the request itself, and one without a whole URL would be for the proxy's own pages.
    if (incoming.method === 'TRACE' || !incoming.url?.startsWith('http://'))
      throw new HttpError(400, 'This proxy takes CONNECT, and requests for http:// URLs other than TRACE.');
    const outgoing = incoming.pipe(await send(incoming, response));
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    const { statusCode = 502, headers } = answer;
    if (statusCode >= 400) {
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
      tunnel(incoming, client, early).catch((error) => refuse(client, failureOf(error)));
    })
    .on('request', (incoming, response) => {
      pass(incoming, response).catch((error) => {
        const { statusCode, message } = failureOf(error);
        response.statusCode = statusCode;
        response.setHeader('connection', 'close').end(message);
      });
    });
}
