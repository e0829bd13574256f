// Runs in a node's namespaces, in the node's folder, for as long as the node is up.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { connect, type Server, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { retry } from '../retry.ts';
import { apiPort } from './addresses.ts';
import { type Component, componentsOf, etcdSocket } from './components.ts';
import { nodeOf } from './folders.ts';
import { isolate } from './isolate.ts';
import { serveImages } from './registry.ts';

async function keepRunning({ name, program, args }: Component): Promise<never> {
  for (;;) {
    // etcd will not start while the socket of one that was killed is there.
    if (name === 'etcd') rmSync(etcdSocket, { force: true });
    const log = openSync(`log/${name}.log`, 'a');
    const child = spawn(program, args, { stdio: ['ignore', log, log] });
    closeSync(log);
    writeFileSync(`/run/${name}.pid`, String(child.pid));
    const [code, signal] = await once(child, 'exit');
    console.error(`${new Date().toISOString()} ${name} ended with ${signal ?? code}`);
    await sleep(1000);
  }
}

function forwardToApiServer(client: Socket): void {
  const server = connect({ host: '127.0.0.1', port: apiPort, noDelay: true });
  client.setNoDelay().pipe(server).pipe(client);
  client.on('error', () => server.destroy());
  server.on('error', () => client.destroy());
}

// Anywhere else, what follows would rearrange the host's own mounts and network.
if (process.ppid !== 1 || !process.send) throw new Error('Only `sluice dev up` starts the supervisor.');

const clusterDir = process.env.SLUICE_CLUSTER_DIR ?? '';
const node = nodeOf({ dir: clusterDir }, Number(process.env.SLUICE_NODE));
const components = componentsOf(node);

// A socket stays in the network where it was made, so this one listens on the host's loopback.
const [, listener] = (await once(process, 'message')) as [unknown, Server?];
listener?.on('connection', forwardToApiServer);
isolate(node, clusterDir);
if (node.number === 1) serveImages();
process.send('isolated');

for (const component of components.filter(({ needsApi }) => !needsApi)) void keepRunning(component);
await retry(() => promisify(execFile)('kubectl', ['get', '--raw=/readyz']), Number.POSITIVE_INFINITY);
for (const component of components.filter(({ needsApi }) => needsApi)) void keepRunning(component);
