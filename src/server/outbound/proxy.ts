import type { V1Secret } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import { directHosts, type OutboundSettings } from '../../api/outbound.ts';
import type { KubeClient } from '../../controller/client.ts';
import { SECRETS } from '../../controller/kinds.ts';
import { isDirect } from '../../controller/proxy.ts';
import { HttpError } from '../errors.ts';

/** How long replaced credentials are still used. */
const REMEMBER_MS = 3000;

/** The installation's proxy. Nothing uses it unless it is given this: the operator heeds no variable. */
export interface OutboundProxy {
  url: URL;
  isFor(target: URL): boolean;
  /** The value of `Proxy-Authorization`, if there are credentials. */
  authorization(): Promise<string | undefined>;
}

interface Home {
  namespace: string;
  outbound: OutboundSettings;
}

/** `read` gives the data of the proxy's Secret, in base64. */
export function proxyWith(
  { namespace, outbound }: Home,
  read: (name: string) => Promise<Record<string, string>>,
): OutboundProxy | undefined {
  if (!outbound.proxy) return undefined;
  const secrets = new LRUCache({ max: 1, ttl: REMEMBER_MS, allowStaleOnFetchRejection: true, fetchMethod: read });
  return {
    url: new URL(outbound.proxy),
    isFor: (target) => !isDirect(target, directHosts(outbound)),
    async authorization() {
      if (!outbound.proxySecret) return undefined;
      const data = await secrets.fetch(outbound.proxySecret);
      if (!data) throw new HttpError(503, "The proxy's credentials cannot be read at the moment.");
      if (!data.username || !data.password) {
        const secret = `${namespace}/${outbound.proxySecret}`;
        throw new HttpError(403, `The proxy's Secret ${secret} is missing, or lacks "username" or "password".`);
      }
      // A value from a file usually ends in a newline.
      const decoded = (value: string) => atob(value).replace(/\r?\n$/, '');
      return `Basic ${btoa(`${decoded(data.username)}:${decoded(data.password)}`)}`;
    },
  };
}

export const outboundProxy = (client: Pick<KubeClient, 'get'>, home: Home): OutboundProxy | undefined =>
  proxyWith(
    home,
    async (name) => (await client.get<V1Secret>(SECRETS, { namespace: home.namespace, name }))?.data ?? {},
  );
