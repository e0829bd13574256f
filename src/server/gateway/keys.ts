import type { V1Secret } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import type { Provider } from '../../api/catalogue.ts';
import type { KubeClient } from '../../controller/client.ts';
import { SECRETS } from '../../controller/kinds.ts';
import { HttpError } from '../errors.ts';

/** How long a replaced key is still used. */
const REMEMBER_MS = 3000;

/** Undefined for a provider that takes no key. */
export type KeyOf = (provider: Provider) => Promise<string | undefined>;

export function providerKeys(client: KubeClient, namespace: string): KeyOf {
  const secrets = new LRUCache<string, Record<string, string>>({
    max: 1000,
    ttl: REMEMBER_MS,
    // Agents go on while the API server is away.
    allowStaleOnFetchRejection: true,
    fetchMethod: async (name) => (await client.get<V1Secret>(SECRETS, { namespace, name }))?.data ?? {},
  });

  return async ({ name, keySecret }) => {
    if (!keySecret) return undefined;
    const data = await secrets.fetch(keySecret.name);
    if (!data) throw new HttpError(503, `The key of the provider "${name}" cannot be read at the moment.`);
    // A key from a file usually ends in a newline.
    const key = Buffer.from(data[keySecret.key] ?? '', 'base64')
      .toString()
      .trim();
    if (/^[!-~]+$/.test(key)) return key;
    throw new HttpError(
      403,
      `The provider "${name}" has no key: "${keySecret.key}" of the Secret ${namespace}/${keySecret.name} is missing, or is not one word.`,
    );
  };
}
