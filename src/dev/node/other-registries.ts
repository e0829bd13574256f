import { Resolver } from 'node:dns/promises';
import type { ServerResponse } from 'node:http';
import { nodeIp } from './addresses.ts';

/** The full name and the port of the Service that an image's registry names, if it names one. */
export function serviceOf(registry: string): { host: string; port: string } | undefined {
  const [, name, port = '80'] = /^([a-z0-9-]+\.[a-z0-9-]+\.svc)(?:\.cluster\.local)?(?::(\d+))?$/.exec(registry) ?? [];
  return name ? { host: `${name}.cluster.local`, port } : undefined;
}

/** A node knows neither the cluster's names nor that its registries speak plain HTTP. Says whether it has answered. */
export async function redirectIntoCluster(registry: string, path: string, response: ServerResponse): Promise<boolean> {
  const service = serviceOf(registry);
  if (!service) return false;
  const resolver = new Resolver();
  resolver.setServers([nodeIp]);
  const [address] = await resolver.resolve4(service.host).catch(() => []);
  if (address) response.writeHead(307, { location: `http://${address}:${service.port}${path}` });
  else response.writeHead(502, 'The cluster has no such Service');
  response.end();
  return true;
}

/**
 * containerd reports the first failure that is not a 404, with its status line. Without this one, that would be its
 * attempt on the real registry, which looks like an outage and is waited out.
 */
export function answerForAbsent(response: ServerResponse): void {
  response
    .writeHead(410, 'manifest unknown. The embedded cluster has only the images that `sluice dev load FILE` gives it')
    .end();
}
