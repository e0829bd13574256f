import type { V1Secret } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import type { KubeClient } from './client.ts';
import { SECRETS } from './kinds.ts';

/** How long a replaced value is still used. */
const REMEMBER_MS = 3000;
/** For so much longer it is used while it is read again, so that a steady caller never waits. */
const RENEWAL_MS = 1000;
/** How long the API server is waited for if there is an earlier value. */
const PATIENCE_MS = 1000;

/** Gives a Secret's data in base64: empty if it is missing, and undefined if the API server has never answered for it. */
export type ReadSecretData = (namespace: string, name: string) => Promise<Record<string, string> | undefined>;

/** Gives a key of a Secret: empty if either is missing, and undefined if the API server has never answered for it. */
export type ReadSecret = (namespace: string, name: string, key: string) => Promise<string | undefined>;

/** However often it is called, it asks for a Secret once in a few seconds, and goes on while the API server is away. */
export function secretDataReader(client: Pick<KubeClient, 'get'>): ReadSecretData {
  const secrets = new LRUCache<string, { data?: Record<string, string> }, { namespace: string; name: string }>({
    max: 1000,
    maxSize: 32 * 2 ** 20,
    sizeCalculation: (secret) => JSON.stringify(secret).length,
    ttl: REMEMBER_MS,
    ignoreFetchAbort: true,
    allowStaleOnFetchAbort: true,
    fetchMethod: (_key, earlier, { context }) =>
      client.get<V1Secret>(SECRETS, context).then(
        (secret) => ({ data: secret?.data ?? {} }),
        () => ({ ...earlier }),
      ),
  });
  return async (namespace, name) => {
    const id = `${namespace}/${name}`;
    const isKnown = secrets.peek(id, { allowStale: true }) !== undefined;
    const allowStale = isKnown && secrets.getRemainingTTL(id) > -RENEWAL_MS;
    const signal = isKnown && !allowStale ? AbortSignal.timeout(PATIENCE_MS) : undefined;
    return (await secrets.fetch(id, { context: { namespace, name }, signal, allowStale }))?.data;
  };
}

/** A value from a file usually ends in a newline. */
export const secretValue = (data: Record<string, string>, key: string): string =>
  Buffer.from(Object.hasOwn(data, key) ? String(data[key]) : '', 'base64')
    .toString()
    .trim();

export function secretReader(client: KubeClient): ReadSecret {
  const read = secretDataReader(client);
  return async (namespace, name, key) => {
    const data = await read(namespace, name);
    return data && secretValue(data, key);
  };
}
