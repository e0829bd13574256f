import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Cluster } from '../places.ts';
import { addressOf, allAddresses, type NodeAddress, nodeName } from './addresses.ts';

export interface ClusterNode extends NodeAddress {
  /** Holds all of the node's state. Every node's folder has the same layout. */
  dir: string;
}

/** The first node's folder is the cluster's. */
export const nodeFolder = (clusterDir: string, name: string): string =>
  name === nodeName ? clusterDir : join(clusterDir, 'nodes', name);

export function nodeOf(cluster: Pick<Cluster, 'dir'>, number: number): ClusterNode {
  const address = addressOf(number);
  return { ...address, dir: nodeFolder(cluster.dir, address.name) };
}

/** The nodes besides the first that the cluster has, running or not. */
export const workersOf = (cluster: Cluster): ClusterNode[] =>
  allAddresses
    .slice(1)
    .map(({ number }) => nodeOf(cluster, number))
    .filter(({ dir }) => existsSync(dir));

/** Below a node's folder. */
export const blobFolder = 'lib/containerd/io.containerd.content.v1.content/blobs/sha256';
