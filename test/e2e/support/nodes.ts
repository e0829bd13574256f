// For tests in long/ and disruptive/ only, since other tests' Pods would land on these nodes.
import { withLock } from '../../../src/dev/cache.ts';
import { applyBuiltIns } from '../../../src/dev/cluster.ts';
import type { NodeOptions } from '../../../src/dev/node/config.ts';
import { nodeOf } from '../../../src/dev/node/folders.ts';
import { stopNode } from '../../../src/dev/node/process.ts';
import { clusterNamed } from '../../../src/dev/places.ts';
import { installTools } from '../../../src/dev/tools/install.ts';
import { setNodes, startWorker } from '../../../src/dev/workers.ts';

/** Starts the node `sluice-NUMBER`, from 2 on, or starts it again after `cutPower`. */
export async function addNode(number: number, options?: NodeOptions) {
  await startWorker(clusterNamed(), await installTools(), number, options);
  await withLock(`cluster-${clusterNamed().name}`, () => applyBuiltIns(clusterNamed()));
}

export const cutPower = (number: number) => stopNode(nodeOf(clusterNamed(), number));

/** Leaves the first node alone in the cluster. It fails while another has a claim's volume. */
export const removeNodes = async () => setNodes(clusterNamed(), await installTools(), 1);
