import type { Provider } from '../../api/catalogue.ts';
import type { KubeClient } from '../../controller/client.ts';
import { secretReader } from '../../controller/secrets.ts';
import { HttpError } from '../errors.ts';

/** Undefined for a provider that takes no key. */
export type KeyOf = (provider: Provider) => Promise<string | undefined>;

export function providerKeys(client: KubeClient, namespace: string): KeyOf {
  const read = secretReader(client);
  return async ({ name, keySecret }) => {
    if (!keySecret) return undefined;
    const key = await read(namespace, keySecret.name, keySecret.key);
    if (key === undefined) throw new HttpError(503, `The key of the provider "${name}" cannot be read at the moment.`);
    if (/^[!-~]+$/.test(key)) return key;
    throw new HttpError(
      403,
      `The provider "${name}" has no key: "${keySecret.key}" of the Secret ${namespace}/${keySecret.name} is missing, or is not one word.`,
    );
  };
}
