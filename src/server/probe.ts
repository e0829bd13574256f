import { once } from 'node:events';
import { createServer } from 'node:net';
import { OPERATOR } from '../api/names.ts';
import type { ProbeTarget } from '../protocol/network.ts';

/** With a full queue the kernel would drop connections as a NetworkPolicy does. */
const BACKLOG = 4096;

/**
 * Takes connections and serves nothing. It listens for as long as the process lives, since a runner that found this
 * port shut and the runners' port open would take that for its policy's doing.
 */
export async function listenForProbes(): Promise<void> {
  const server = createServer({ pauseOnConnect: true }, (socket) => socket.destroy());
  await once(server.listen({ port: OPERATOR.ports.probe, backlog: BACKLOG }).unref(), 'listening');
}

/** `localAddress` is where a runner's connection arrived, which is the Pod's address and not the Service's. */
export const probeTargetAt = (localAddress: string): ProbeTarget => ({
  host: localAddress.replace(/^::ffff:/, ''),
  allowedPort: OPERATOR.ports.api,
  forbiddenPort: OPERATOR.ports.probe,
});
