import { withLock } from './cache.ts';
import { removeCluster, startCluster, waitForCluster } from './cluster.ts';
import { setEgress } from './egress/index.ts';
import { outside } from './egress/rules.ts';
import { AGENTS_REPOSITORY } from './images/agents.ts';
import { loadBaseImages, loadSluiceImage } from './images/load.ts';
import { workersOf } from './node/folders.ts';
import type { Cluster } from './places.ts';
import { withProgress } from './progress.ts';
import { installSluice, replaceSluicePods } from './release.ts';
import { checkPrerequisites, installTools } from './tools/install.ts';
import { requireAvx } from './tools/prerequisites.ts';
import { setNodes } from './workers.ts';

export interface UpOptions {
  /** The cluster and the base images only, without Sluice. */
  bare?: boolean;
  /** How many nodes. Default: as many as the cluster has, which at first is one. */
  nodes?: number;
  /** Chart values, as KEY=VALUE. */
  set?: string[];
  /** Files of chart values. */
  values?: string[];
  /** Also the image with the harnesses. */
  agents?: boolean;
  /** Lets the operator and steps with `network: open` out of the cluster. */
  internet?: boolean;
  /** Ports of the host's loopback that those may reach too. */
  hostPort?: number[];
  /** `ADDRESS:PORT` of the server that resolves outside names for them. Default: the host's. */
  nameserver?: string;
}

/** Does whatever is still needed for the cluster to run Sluice as its source is now. */
export async function up(cluster: Cluster, options: UpOptions = {}): Promise<void> {
  const tools = await installTools();
  if (!options.bare) requireAvx();
  await withLock(`cluster-${cluster.name}`, async () => {
    const started = await startCluster(cluster, tools);
    await loadBaseImages(cluster, tools);
    const image = options.bare ? undefined : await loadSluiceImage(cluster, tools, options.agents);
    await withProgress('Waiting for Kubernetes', () => waitForCluster(cluster));
    const { hostPort: hostPorts = [], nameserver = outside.nameserver } = options;
    await setEgress(cluster, tools, options.internet ? { hostPorts, nameserver } : undefined);
    if (started) await replaceSluicePods(cluster);
    // Nodes are added last, so that MongoDB's volume is on the first, which is never removed.
    const existing = workersOf(cluster).at(-1)?.number ?? 1;
    await setNodes(cluster, tools, Math.min(options.nodes ?? existing, existing));
    if (image) {
      const agentsImage = options.agents ? { ...image, repository: AGENTS_REPOSITORY } : undefined;
      await installSluice(cluster, { ...options, image, agentsImage });
    }
    if (options.nodes && options.nodes > existing) await setNodes(cluster, tools, options.nodes);
  });
}

/** Removes the cluster with all that is in it. The tools stay, for the next one. */
export async function down(cluster: Cluster): Promise<void> {
  checkPrerequisites();
  await withLock(`cluster-${cluster.name}`, () => removeCluster(cluster));
}
