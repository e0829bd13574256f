// The only port that strangers reach. It is plain Node, since a body has to be counted while it arrives.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '../../api/limits.ts';
import { measure } from '../../metrics/definitions.ts';
import type { Metrics } from '../../metrics/index.ts';
import { HttpError, UNEXPECTED } from '../errors.ts';
import type { Services } from '../services.ts';
import { Connections } from './connections.ts';
import { Receiver } from './receiver.ts';

const ADDRESS = /^\/hooks\/([^/?]+)\/([^/?]+)\/?(?:\?|$)/;

/** Senders give up sooner. The idle time is longer than a proxy's, which then never posts into a closing connection. */
const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  keepAliveTimeout: 120_000,
  connectionsCheckingInterval: 2000,
};
/** How long the rest of a refused body is thrown away. A sender that is cut off while it writes never reads why. */
const LINGER_MS = 2000;
/** How long the first listing of Triggers may hold up a replica's start, and requests under way its end. */
const PATIENCE_MS = 3000;
/** What a piece of a body takes in memory besides its bytes. */
const PIECE_BYTES = 256;
const BACKLOG = 4096;

const tooLarge = () => new HttpError(413, `The body has more than the limit of ${LIMITS.eventBytes} bytes.`);

const atMost = (ms: number, work: Promise<unknown>) =>
  Promise.race([work.catch(() => {}), sleep(ms, 0, { ref: false })]);

async function bodyOf(request: IncomingMessage, connections: Connections): Promise<Buffer> {
  if (Number(request.headers['content-length']) > LIMITS.eventBytes) throw tooLarge();
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of request.iterator({ destroyOnReturn: false })) {
    bytes += piece.length;
    if (bytes > LIMITS.eventBytes) throw tooLarge();
    pieces.push(piece);
    connections.charge(request.socket, piece.length + PIECE_BYTES);
  }
  return Buffer.concat(pieces);
}

/**
 * A refusal ends its connection. Node accepts one new connection in each turn of its loop, so a flood of refused
 * requests takes turns with the operator's other work.
 */
async function answer(request: IncomingMessage, reply: ServerResponse, code: number, content: object): Promise<void> {
  const text = `${JSON.stringify(content)}\n`;
  reply.writeHead(code, {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(text),
    ...(code !== 202 && { connection: 'close' }),
    ...(code === 405 && { allow: 'POST' }),
    ...((code === 429 || code === 503) && { 'retry-after': '10' }),
  });
  if (request.readableEnded) return void reply.end(text);
  reply.write(text);
  await atMost(LINGER_MS, finished(request.resume()));
  reply.end();
}

export interface HookListener {
  port: number;
  close(): Promise<void>;
}

/** Serves POST /hooks/NAMESPACE/NAME, and nothing else. */
export async function listenForHooks(
  services: Services & { metrics: Pick<Metrics, 'add'> },
  address: { host?: string; port: number },
): Promise<HookListener> {
  const { log, metrics } = services;
  const receiver = new Receiver(services);
  const connections = new Connections({ count: LIMITS.hookConnections, bytes: LIMITS.hookBufferBytes });
  const busy = new WeakSet<Socket>();

  async function take(request: IncomingMessage): Promise<object> {
    const [, namespace, name] = ADDRESS.exec(request.url ?? '') ?? [];
    if (!namespace || !name) throw new HttpError(404, 'Webhooks go to /hooks/NAMESPACE/NAME.');
    if (request.method !== 'POST') throw new HttpError(405, 'A webhook is sent with POST.');
    const sent = { headers: request.headers, body: await bodyOf(request, connections) };
    return receiver.receive(namespace, name, sent, () => connections.renew(request.socket, true));
  }

  function refusalOf(error: unknown, { complete }: IncomingMessage): [number, object] {
    if (error instanceof HttpError) return [error.statusCode, { message: error.message }];
    if (!complete) return [408, { message: 'The body did not arrive.' }];
    log.warn('Could not store a delivery', { error });
    return [503, { message: UNEXPECTED }];
  }

  async function handle(request: IncomingMessage, reply: ServerResponse): Promise<void> {
    const { socket } = request;
    // No sender pipelines, and one connection could otherwise hold any number of requests.
    if (busy.has(socket)) return void socket.destroy();
    busy.add(socket);
    connections.renew(socket);
    const [code, content] = await take(request).then(
      (receipt): [number, object] => [202, receipt],
      (error) => refusalOf(error, request),
    );
    metrics.add([measure('webhook_requests_total', { code: String(code) }, 1)]);
    connections.renew(socket);
    if (code === 202) busy.delete(socket);
    await answer(request, reply, code, content);
  }

  const server = createServer(TIMEOUTS, (request, reply) => void handle(request, reply).catch(() => reply.destroy()));
  server.on('connection', (socket) => connections.renew(socket.once('close', () => connections.forget(socket))));
  await atMost(PATIENCE_MS, receiver.start());
  await once(server.listen({ ...address, backlog: BACKLOG }), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      await atMost(PATIENCE_MS, once(server.close(), 'close'));
      server.closeAllConnections();
      receiver.stop();
    },
  };
}
