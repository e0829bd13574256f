import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fingerprint } from '../cache.ts';
import { writeFiles } from '../files.ts';
import type { Cluster } from '../places.ts';
import type { Tools } from '../tools/install.ts';
import { apiPort, nodeIp } from './addresses.ts';
import { componentsOf } from './components.ts';
import { configFiles, type NodeOptions } from './config.ts';
import type { ClusterNode } from './folders.ts';
import { adminKubeconfig } from './kubeconfig.ts';

/** Identifies the tools and settings that a node would be started with. */
export function setupOf(node: ClusterNode, tools: Tools, options?: NodeOptions): string {
  // The path of a script depends on where Sluice is installed.
  const settings = componentsOf(node).map(({ name, program, args }) => (name === program ? args : name));
  return fingerprint([tools.bin, configFiles(node, tools, options), settings]);
}

/** Writes what every node has in its folder. */
export async function prepareNode(
  cluster: Cluster,
  node: ClusterNode,
  tools: Tools,
  options?: NodeOptions,
): Promise<void> {
  for (const folder of ['lib', 'log']) await mkdir(join(node.dir, folder), { recursive: true });
  const runtime = await readFile(join(import.meta.dirname, 'gvisor-runtime'), 'utf8');
  await writeFiles(node.dir, { 'bin/gvisor-runtime': runtime }, 0o755);
  const kubeconfig = adminKubeconfig(cluster, apiPort, nodeIp);
  await writeFiles(node.dir, { ...configFiles(node, tools, options), 'etc/kubeconfig': kubeconfig }, 0o600);
}
