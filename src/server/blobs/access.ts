import type { BlobSettings } from '../../api/blobs.ts';
import type { OutboundSettings } from '../../api/outbound.ts';
import type { KubeClient } from '../../controller/client.ts';
import { secretDataReader, secretValue } from '../../controller/secrets.ts';
import { BlobError, type BlobOptions } from '../../record/blobs/index.ts';
import { providerDispatchers } from '../gateway/providers.ts';
import { outboundProxy } from '../outbound/proxy.ts';

/** How an installation's blob store reaches S3: with the keys in its Secret, and through its proxy. */
export function blobOptionsOf(
  client: Pick<KubeClient, 'get'>,
  installation: { namespace: string; outbound: OutboundSettings; blobs: BlobSettings },
): BlobOptions {
  const { namespace, blobs: settings } = installation;
  const name = settings.s3.existingSecret;
  const read = secretDataReader(client);

  async function credentials() {
    // The keys come from one reading, so that they belong together while the Secret is replaced.
    const data = await read(namespace, name);
    if (!data) throw new Error(`The S3 store's Secret ${namespace}/${name} cannot be read at the moment.`);
    const [accessKeyId, secretAccessKey, sessionToken] = ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map(
      (key) => secretValue(data, `AWS_${key}`) || undefined,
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
