import type { V1Secret } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import type { BlobSettings } from '../../api/blobs.ts';
import type { OutboundSettings } from '../../api/outbound.ts';
import type { KubeClient } from '../../controller/client.ts';
import { SECRETS } from '../../controller/kinds.ts';
import { BlobError, type BlobOptions } from '../../record/blobs/index.ts';
import { providerDispatchers } from '../gateway/providers.ts';
import { outboundProxy } from '../outbound/proxy.ts';

/** How long replaced keys are still used. */
const REMEMBER_MS = 3000;

/** How an installation's blob store reaches S3: with the keys in its Secret, and through its proxy. */
export function blobOptionsOf(
  client: Pick<KubeClient, 'get'>,
  installation: { namespace: string; outbound: OutboundSettings; blobs: BlobSettings },
): BlobOptions {
  const { namespace, blobs: settings } = installation;
  const name = settings.s3.existingSecret;
  const secrets = new LRUCache<string, Record<string, string>>({
    max: 1,
    ttl: REMEMBER_MS,
    allowStaleOnFetchRejection: true,
    fetchMethod: async () => (await client.get<V1Secret>(SECRETS, { namespace, name }))?.data ?? {},
  });

  async function credentials() {
    const data = await secrets.forceFetch(name);
    // A value from a file usually ends in a newline.
    const [accessKeyId, secretAccessKey, sessionToken] = ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map(
      (key) => atob(data[`AWS_${key}`] ?? '').trim() || undefined,
    );
    if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken };
    throw new BlobError(
      'Denied',
      `The S3 store's Secret ${namespace}/${name} is missing, or lacks AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY.`,
    );
  }

  const dispatcherOf = providerDispatchers(outboundProxy(client, installation));
  return { settings, s3: { dispatcherOf, ...(name && { credentials }) } };
}
