import { once } from 'node:events';
import { request } from 'node:https';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { PROXY_TUNNEL } from '../../protocol/outbound.ts';
import { splice } from '../../protocol/splice.ts';
import { CONNECT_MS, findOperator, type Operator } from '../channel.ts';
import { causeOf, sleep } from '../util.ts';

/** Enough for the operator to restart. */
const TRIES = 60;
const RETRY_MS = 1000;
const ANSWER_MS = 5 * CONNECT_MS;

class Refused extends Error {}

function upgrade({ origin, agent, token }: Operator): Promise<Duplex> {
  const headers = { authorization: `Bearer ${token}`, connection: 'upgrade', upgrade: PROXY_TUNNEL.protocol };
  return new Promise((resolve, reject) => {
    const outgoing = request(new URL(PROXY_TUNNEL.path, origin), { agent, headers, timeout: ANSWER_MS });
    outgoing
      .on('upgrade', (_reply, socket) => resolve(socket.setTimeout(0)))
      .on('response', (reply) => {
        reply.destroy();
        reject(new ((reply.statusCode ?? 500) < 500 ? Refused : Error)(reply.statusMessage));
      })
      .on('timeout', () => outgoing.destroy(new Error('timed out')))
      .on('error', reject)
      .end();
  });
}

async function pass(client: Socket, operator: Operator): Promise<void> {
  client.on('error', () => client.destroy());
  for (let tried = 1; !client.destroyed; tried++) {
    try {
      splice(client, await upgrade(operator));
      return;
    } catch (error) {
      if (error instanceof Refused || tried === TRIES) {
        const cause = causeOf(error).replace(/\s+/g, ' ');
        client.resume().end(`HTTP/1.1 502 Sluice's operator: ${cause}\r\nContent-Length: 0\r\n\r\n`);
        return;
      }
    }
    await sleep(RETRY_MS);
  }
}

/** Starts a proxy on loopback that leads through the operator to the installation's, and gives its URL. */
export async function startRelay(): Promise<string> {
  const operator = findOperator();
  const server = createServer({ allowHalfOpen: true }, (client) => void pass(client, operator));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
