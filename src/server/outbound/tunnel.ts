import type { Server } from 'node:http';
import type { KubeClient } from '../../controller/client.ts';
import type { Signer } from '../../identity/signer.ts';
import { callerOf } from '../../identity/workers.ts';
import { HttpError } from '../errors.ts';
import { forwarder } from './forwarder.ts';
import type { OutboundProxy } from './proxy.ts';
import { runningPods } from './running-pods.ts';
import { serveUpgrades } from './upgrades.ts';

/** Lets the runners of open steps use the proxy without having its credentials. Any replica serves them. */
export function serveProxyTunnel(
  server: Server,
  proxy: OutboundProxy,
  { client, keys }: { client: Pick<KubeClient, 'get'>; keys: Signer },
): void {
  const requireRunning = runningPods(client, 'open');
  const inner = forwarder(async () => ({ proxy }));
  serveUpgrades(server, inner, async (token) => {
    const caller = callerOf(token, keys);
    if (!caller) throw new HttpError(401, 'The token is not valid.');
    await requireRunning(caller);
  });
}
