import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { mkdir, readFile, rm, symlink } from 'node:fs/promises';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { writeFiles } from './files.ts';
import { kubectl } from './kubectl.ts';
import { ensureCertificates } from './node/certificates.ts';
import { builtInObjects } from './node/config.ts';
import { type ClusterNode, nodeOf, workersOf } from './node/folders.ts';
import { adminKubeconfig } from './node/kubeconfig.ts';
import { prepareNode, setupOf } from './node/prepare.ts';
import { launchNode, readRecord, requirePid, runningPid, stopNode, supervisorLog } from './node/process.ts';
import type { Cluster } from './places.ts';
import { withProgress } from './progress.ts';
import { retry } from './retry.ts';
import type { Tools } from './tools/install.ts';

async function listen(port: number): Promise<Server> {
  const server = createServer((early) => early.destroy()).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

async function prepareFolder(cluster: Cluster, tools: Tools, port: number): Promise<void> {
  await mkdir(cluster.dir, { recursive: true, mode: 0o700 });
  await rm(cluster.bin, { recursive: true, force: true });
  await mkdir(cluster.bin);
  for (const name of ['kubectl', 'helm']) await symlink(join(tools.bin, name), join(cluster.bin, name));
  await ensureCertificates(cluster.dir);
  await writeFiles(cluster.dir, { kubeconfig: adminKubeconfig(cluster, port) }, 0o600);
  await prepareNode(cluster, nodeOf(cluster, 1), tools);
}

async function stopCluster(cluster: Cluster): Promise<void> {
  await Promise.all([cluster, ...workersOf(cluster)].map(stopNode));
}

/** Starts the first node, unless it is running with today's tools and settings. Says whether it did. */
export async function startCluster(cluster: Cluster, tools: Tools): Promise<boolean> {
  const node = nodeOf(cluster, 1);
  const setup = setupOf(node, tools);
  const previous = readRecord(cluster);
  if (runningPid(cluster) !== undefined && previous?.setup === setup) return false;
  await withProgress(`Starting the cluster "${cluster.name}"`, async () => {
    await stopCluster(cluster);
    // The same port, where it is free, keeps copies of the kubeconfig working.
    const listener = await listen(previous?.port ?? 0).catch(() => listen(0));
    try {
      const { port } = listener.address() as AddressInfo;
      await prepareFolder(cluster, tools, port);
      await launchNode(cluster, node, tools, { port, setup }, listener);
    } finally {
      listener.close();
    }
  });
  return true;
}

/** Retries `attempt` for as long as the node may still be starting. */
export async function whenStarted<T>(
  node: Pick<ClusterNode, 'dir'>,
  what: string,
  attempt: () => Promise<T>,
): Promise<T> {
  const stopped = new AbortController();
  const attemptIfRunning = () => {
    if (runningPid(node) === undefined) stopped.abort();
    return attempt();
  };
  try {
    return await retry(attemptIfRunning, 120_000, stopped.signal);
  } catch (cause) {
    const said = readFileSync(supervisorLog(node), 'utf8').split('\n').slice(-25).join('\n');
    throw new Error(`The cluster's ${what} did not start. See the logs in ${join(node.dir, 'log')}.\n${said}`, {
      cause,
    });
  }
}

const apiIsReady = (cluster: Cluster) => kubectl(cluster, ['get', '--raw=/readyz', '--request-timeout=5s']);

async function nodeIsReady(cluster: Cluster, node: ClusterNode): Promise<void> {
  const template = '{.status.conditions[?(@.status=="True")].type} {.status.conditions[-1].lastHeartbeatTime}';
  const facts = (await kubectl(cluster, ['get', 'node', node.name, `--output=jsonpath=${template}`])).split(' ');
  // After a restart the status is at first the one from before.
  const isFresh = Date.parse(facts.at(-1) ?? '') >= (readRecord(node)?.startedAt ?? 0);
  if (!facts.includes('Ready') || !isFresh) throw new Error('The node is not ready.');
}

export const waitForNode = (cluster: Cluster, node: ClusterNode): Promise<void> =>
  whenStarted(node, 'kubelet', () => nodeIsReady(cluster, node));

/** Applies the RuntimeClass and the StorageClass that suit the number of nodes. */
export async function applyBuiltIns(cluster: Cluster): Promise<void> {
  const objects = JSON.stringify({
    apiVersion: 'v1',
    kind: 'List',
    items: builtInObjects(1 + workersOf(cluster).length),
  });
  // A StorageClass cannot be changed, so --force replaces it.
  await kubectl(cluster, ['apply', '--force', '--validate=false', '--openapi-patch=false', '--filename=-'], objects);
}

/** Returns once the first node can run Pods. */
export async function waitForCluster(cluster: Cluster): Promise<void> {
  await whenStarted(cluster, 'API server', () => apiIsReady(cluster));
  await applyBuiltIns(cluster);
  await waitForNode(cluster, nodeOf(cluster, 1));
  await whenStarted(cluster, 'controller manager', () =>
    kubectl(cluster, ['get', 'serviceaccount', 'default', '--namespace=default']),
  );
}

/** Kills the API server, and returns when the supervisor has brought it back. */
export async function restartApiServer(cluster: Cluster): Promise<void> {
  const node = `/proc/${requirePid(cluster)}`;
  const currentPid = () => readFile(`${node}/root/run/kube-apiserver.pid`, 'utf8');
  const killed = await currentPid();
  await execa('nsenter', [`--pid=${node}/ns/pid_for_children`, 'sh', '-c', 'kill -KILL "$1"', 'sh', killed]);
  await whenStarted(cluster, 'API server', async () => {
    if ((await currentPid()) === killed) throw new Error('The API server has not been started again.');
    await apiIsReady(cluster);
  });
}

export async function removeCluster(cluster: Cluster): Promise<void> {
  await stopCluster(cluster);
  await rm(cluster.dir, { recursive: true, force: true, maxRetries: 5 });
}
