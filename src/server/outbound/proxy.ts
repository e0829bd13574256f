import { directHosts, type OutboundSettings } from '../../api/outbound.ts';
import type { KubeClient } from '../../controller/client.ts';
import { isDirect } from '../../controller/proxy.ts';
import { secretDataReader } from '../../controller/secrets.ts';
import { HttpError } from '../errors.ts';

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

/** `read` gives the data of the proxy's Secret, in base64, or undefined if it cannot be read at the moment. */
export function proxyWith(
  { namespace, outbound }: Home,
  read: (name: string) => Promise<Record<string, string> | undefined>,
): OutboundProxy | undefined {
  if (!outbound.proxy) return undefined;
  return {
    url: new URL(outbound.proxy),
    isFor: (target) => !isDirect(target, directHosts(outbound)),
    async authorization() {
      if (!outbound.proxySecret) return undefined;
      const data = await read(outbound.proxySecret);
      if (!data) throw new HttpError(503, "The proxy's credentials cannot be read at the moment.");
      if (!data.username || !data.password) {
        const secret = `${namespace}/${outbound.proxySecret}`;
        throw new HttpError(403, `The proxy's Secret ${secret} is missing, or lacks "username" or "password".`);
      }
      // A value from a file usually ends in a newline. Spaces may be part of a password.
      const decoded = (value: string) => atob(value).replace(/\r?\n$/, '');
      return `Basic ${btoa(`${decoded(data.username)}:${decoded(data.password)}`)}`;
    },
  };
}

export function outboundProxy(client: Pick<KubeClient, 'get'>, home: Home): OutboundProxy | undefined {
  const read = secretDataReader(client);
  return proxyWith(home, (name) => read(home.namespace, name));
}
