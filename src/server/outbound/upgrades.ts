import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { PROXY_TUNNEL } from '../../protocol/outbound.ts';
import { HttpError } from '../errors.ts';
import { refuse } from './forwarder.ts';

const CONNECTIONS_PER_POD = 256;

/** Hands a runner's connection over to the proxy `inner`, unless `admit` throws an HttpError for its token. */
export function serveUpgrades(
  server: Server,
  inner: Server,
  admit: (token: string, socket: Duplex) => Promise<void>,
): void {
  const open = new Map<string, number>();

  function count(token: string, change: number): number {
    const total = (open.get(token) ?? 0) + change;
    if (total > 0) open.set(token, total);
    else open.delete(token);
    return total;
  }

  async function upgrade({ url, headers }: IncomingMessage, socket: Duplex): Promise<void> {
    if (url !== PROXY_TUNNEL.path) throw new HttpError(404, 'There is no such route.');
    const token = headers.authorization?.replace(/^Bearer /, '') ?? '';
    socket.once('close', () => count(token, -1));
    if (count(token, 1) > CONNECTIONS_PER_POD)
      throw new HttpError(429, `A step may have ${CONNECTIONS_PER_POD} connections to the proxy at most.`);
    await admit(token, socket);
    if (socket.destroyed) return;
    socket.write(
      `HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: ${PROXY_TUNNEL.protocol}\r\n\r\n`,
    );
    inner.emit('connection', socket);
  }

  server.on('upgrade', (request, socket) => {
    socket.on('error', () => socket.destroy());
    // So that the connection of a Pod that was lost with its node ends some time.
    request.socket.setKeepAlive(true, 60_000);
    upgrade(request, socket).catch((error) => refuse(socket, error));
  });
}
