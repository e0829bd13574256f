import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { V1Pod } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import { LABELS } from '../../api/names.ts';
import type { KubeClient } from '../../controller/client.ts';
import { PODS } from '../../controller/kinds.ts';
import type { Signer } from '../../identity/signer.ts';
import { callerOf } from '../../identity/workers.ts';
import { PROXY_TUNNEL } from '../../protocol/outbound.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { HttpError } from '../errors.ts';
import { forwarder, refuse } from './forwarder.ts';
import type { OutboundProxy } from './proxy.ts';

const CONNECTIONS_PER_POD = 256;
const REMEMBER_MS = 3000;

/** A token outlasts its Pod, and a step that has no network could find an earlier step's in the workspace. */
export const mayUseProxy = (pod: V1Pod | undefined): boolean =>
  pod?.metadata?.labels?.[LABELS.network] === 'open' && !['Succeeded', 'Failed'].includes(pod.status?.phase ?? '');

/** Lets the runners of open steps use the proxy without having its credentials. Any replica serves them. */
export function serveProxyTunnel(
  server: Server,
  proxy: OutboundProxy,
  { client, keys }: { client: Pick<KubeClient, 'get'>; keys: Signer },
): void {
  const inner = forwarder(proxy);
  const open = new Map<string, number>();
  const allowed = new LRUCache<string, boolean, Caller>({
    max: 10_000,
    ttl: REMEMBER_MS,
    // Steps go on while the API server is away.
    allowStaleOnFetchRejection: true,
    fetchMethod: async (_key, _stale, { context: { run, worker } }) =>
      mayUseProxy(await client.get<V1Pod>(PODS, { namespace: run.namespace, name: worker })),
  });

  function count(key: string, change: number): number {
    const total = (open.get(key) ?? 0) + change;
    if (total > 0) open.set(key, total);
    else open.delete(key);
    return total;
  }

  async function refusalOf({ url, headers }: IncomingMessage, socket: Duplex): Promise<HttpError | undefined> {
    if (url !== PROXY_TUNNEL.path) return new HttpError(404, 'There is no such route.');
    const caller = callerOf(headers.authorization?.replace(/^Bearer /, '') ?? '', keys);
    if (!caller) return new HttpError(401, 'The token is not valid.');
    const key = `${caller.run.uid}/${caller.worker}`;
    socket.once('close', () => count(key, -1));
    if (count(key, 1) > CONNECTIONS_PER_POD)
      return new HttpError(429, `A step may have ${CONNECTIONS_PER_POD} connections to the proxy at most.`);
    const isAllowed = await allowed.fetch(key, { context: caller }).catch(() => undefined);
    if (isAllowed === undefined) return new HttpError(503, 'The Pod cannot be looked up at the moment.');
    return isAllowed ? undefined : new HttpError(403, 'Only a running step with network: open may use the proxy.');
  }

  server.on('upgrade', async (request, socket) => {
    socket.on('error', () => socket.destroy());
    // So that the connection of a Pod that was lost with its node ends some time.
    request.socket.setKeepAlive(true, 60_000);
    const refusal = await refusalOf(request, socket);
    if (refusal) return refuse(socket, refusal);
    if (socket.destroyed) return;
    socket.write(
      `HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: ${PROXY_TUNNEL.protocol}\r\n\r\n`,
    );
    inner.emit('connection', socket);
  });
}
