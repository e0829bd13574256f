import type { V1Service } from '@kubernetes/client-node';
import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { ALLOW_PROXY } from '../../api/allow-list.ts';
import { SERVICES } from '../../controller/kinds.ts';
import { proxyPass, readProxyPass } from '../../identity/proxy-pass.ts';
import { CONNECTIONS_PATH, MOST_TARGETS, type NoteReceipt, REFUSALS } from '../../protocol/connections.ts';
import type { Order } from '../../protocol/runner.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { HttpError } from '../errors.ts';
import { runningPods } from '../outbound/running-pods.ts';
import type { Services } from '../services.ts';

const NOTE_BYTES = 256 * 1024;
const REMEMBER_MS = 5000;

const connections = z.object({
  host: z.string().regex(/^[-\w.:[\]]{1,255}$/),
  port: z.int().min(1).max(65_535),
  refusal: z.enum(REFUSALS).optional(),
  count: z.literal(1),
});

const note = z.object({
  pass: z.string(),
  id: z.string().max(64),
  connections: z.array(connections).max(MOST_TARGETS.allowed),
});

/** Any replica takes the proxy's notes, so steps keep connecting while the lead changes. */
export function registerConnections(
  app: FastifyInstance,
  { client, keys, record }: Pick<Services, 'client' | 'keys' | 'record'>,
): void {
  const requireRunning = runningPods(client, 'allow');
  app.post(CONNECTIONS_PATH, { bodyLimit: NOTE_BYTES }, async (request): Promise<NoteReceipt> => {
    const { pass, id, connections } = note.parse(request.body);
    const holder = readProxyPass(pass, keys);
    if (!holder) throw new HttpError(401, 'The pass is not valid.');
    const { run, worker, allow } = holder;
    await requireRunning(holder);
    const unrecorded = connections.length > 0 ? await record.connections.add(run, worker, id, connections) : [];
    return { allow, unrecorded };
  });
}

/** Tells the runner of a step with an allow-list where the proxy is, by address, and gives it its pass. */
export function proxyPasses({ client, keys, installation }: Pick<Services, 'client' | 'keys' | 'installation'>) {
  const addresses = new LRUCache<string, string>({
    max: 1,
    ttl: REMEMBER_MS,
    allowStaleOnFetchRejection: true,
    fetchMethod: async (name) =>
      (await client.get<V1Service>(SERVICES, { namespace: installation.namespace, name }))?.spec?.clusterIP ?? '',
  });

  return async (caller: Caller, order: Order): Promise<Order> => {
    const outbound = order.kind === 'run' ? order.command.outbound : undefined;
    if (order.kind !== 'run' || !outbound?.allow) return order;
    const address = await addresses.fetch(ALLOW_PROXY.service);
    if (address === undefined) throw new HttpError(503, "The proxy's Service cannot be looked up at the moment.");
    const url = `http://${address.includes(':') ? `[${address}]` : address}:${ALLOW_PROXY.port}`;
    const allowProxy = address ? { url, pass: proxyPass({ ...caller, allow: outbound.allow }, keys) } : undefined;
    return { ...order, command: { ...order.command, outbound: { ...outbound, allowProxy } } };
  };
}
