// The nodes besides the first. They come and go while the control plane keeps running.
import { link, mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { V1PersistentVolume } from '@kubernetes/client-node';
import { applyBuiltIns, waitForNode } from './cluster.ts';
import { writeFiles } from './files.ts';
import { kubectl } from './kubectl.ts';
import { kubeletCertificates } from './node/certificates.ts';
import type { NodeOptions } from './node/config.ts';
import { blobFolder, type ClusterNode, nodeOf, workersOf } from './node/folders.ts';
import { linkToFirst } from './node/network.ts';
import { prepareNode, setupOf } from './node/prepare.ts';
import { launchNode, readRecord, requirePid, runningPid, stopNode } from './node/process.ts';
import type { Cluster } from './places.ts';
import { withProgress } from './progress.ts';
import type { Tools } from './tools/install.ts';

/** containerd fetches no layer that is in its store already, and hard links take no space. */
async function shareLayers(cluster: Cluster, node: ClusterNode): Promise<void> {
  const [from, to] = [join(cluster.dir, blobFolder), join(node.dir, blobFolder)];
  await mkdir(to, { recursive: true });
  const present = new Set(await readdir(to));
  for (const name of await readdir(from)) if (!present.has(name)) await link(join(from, name), join(to, name));
}

/**
 * Starts a further node, unless it is running with today's tools and settings, and returns when it is ready.
 * After `stopNode`, which is like a power cut, it comes back with its volumes.
 */
export async function startWorker(
  cluster: Cluster,
  tools: Tools,
  number: number,
  options?: NodeOptions,
): Promise<void> {
  const node = nodeOf(cluster, number);
  const setup = setupOf(node, tools, options);
  if (runningPid(node) !== undefined && readRecord(node)?.setup === setup) return waitForNode(cluster, node);
  await withProgress(`Starting the node "${node.name}"`, async () => {
    await stopNode(node);
    await prepareNode(cluster, node, tools, options);
    await writeFiles(node.dir, await kubeletCertificates(cluster.dir, node), 0o600);
    await shareLayers(cluster, node);
    await launchNode(cluster, node, tools, { setup });
    const pid = runningPid(node);
    // If it has ended already, the wait reports what it said.
    if (pid !== undefined) linkToFirst(node, { first: requirePid(cluster), node: pid }, tools.bin);
    await waitForNode(cluster, node);
  });
}

/** The claims, as NAMESPACE/NAME, whose data is on one of these nodes. */
function claimsOn(names: string[], volumes: V1PersistentVolume[]): string[] {
  return volumes.flatMap(({ spec, status }) => {
    const node = spec?.nodeAffinity?.required?.nodeSelectorTerms[0]?.matchExpressions?.[0]?.values?.[0] ?? '';
    return status?.phase === 'Bound' && names.includes(node)
      ? `${spec?.claimRef?.namespace}/${spec?.claimRef?.name}`
      : [];
  });
}

async function removeWorkers(cluster: Cluster, nodes: ClusterNode[]): Promise<void> {
  const names = nodes.map(({ name }) => name);
  const claims = claimsOn(names, JSON.parse(await kubectl(cluster, ['get', 'pv', '--output=json'])).items);
  if (claims.length > 0) {
    throw new Error(
      `Removing ${names.join(', ')} would lose the data of these claims: ${claims.join(', ')}. Delete them first, or keep the nodes.`,
    );
  }
  await Promise.all(nodes.map(stopNode));
  await kubectl(cluster, ['delete', 'nodes', ...names, '--ignore-not-found']);
  for (const { name, dir } of nodes) {
    // Kubernetes would take a minute to notice that these have gone.
    const pods = ['pods', '--all-namespaces', `--field-selector=spec.nodeName=${name}`];
    await kubectl(cluster, ['delete', ...pods, '--force', '--wait=false']);
    await rm(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Adds, starts or removes nodes until the cluster has `count`, all ready. */
export async function setNodes(cluster: Cluster, tools: Tools, count: number): Promise<void> {
  const before = workersOf(cluster);
  const surplus = before.filter(({ number }) => number > count);
  if (surplus.length > 0) await withProgress('Removing nodes', () => removeWorkers(cluster, surplus));
  await Promise.all(Array.from({ length: count - 1 }, (_, at) => startWorker(cluster, tools, at + 2)));
  if (count !== 1 + before.length) await applyBuiltIns(cluster);
}
