import { cpus } from 'node:os';
import type { V1Node } from '@kubernetes/client-node';
import { amountOf } from '../../../api/quantity.ts';
import { messageOf } from '../../../controller/errors.ts';
import { NODES } from '../../../controller/kinds.ts';
import type { Context } from '../../context.ts';

const FRESH_MS = 30_000;
const FORGOTTEN_MS = 3_600_000;

/** The cores on which a node can boot Pods. One that is gone or not ready has none. */
export function coresOf(node: V1Node | undefined): number {
  const isReady = node?.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');
  return (isReady && amountOf(node?.status?.allocatable?.cpu ?? 0)) || 0;
}

/** Reads just the nodes that are asked about, in the background. A watch would bring every node of a large cluster. */
export class NodeCores {
  readonly #context: Pick<Context, 'client' | 'log' | 'now'>;
  readonly #onChange: () => void;
  readonly #known = new Map<string, { cores?: number; askedAt: number }>();

  constructor(context: Pick<Context, 'client' | 'log' | 'now'>, onChange: () => void) {
    this.#context = context;
    this.#onChange = onChange;
  }

  /** Undefined until the first answer. */
  get(name: string): number | undefined {
    const now = this.#context.now();
    const { cores, askedAt = -Infinity } = this.#known.get(name) ?? {};
    if (now >= askedAt + FRESH_MS) {
      for (const [other, entry] of this.#known) if (now >= entry.askedAt + FORGOTTEN_MS) this.#known.delete(other);
      const entry = { cores, askedAt: now };
      this.#known.set(name, entry);
      void this.#read(name, cores).then((found) => {
        entry.cores = found;
        if (found !== cores) this.#onChange();
      });
    }
    return cores;
  }

  async #read(name: string, before: number | undefined): Promise<number> {
    const { client, log } = this.#context;
    try {
      return coresOf(await client.get<V1Node>(NODES, { name }));
    } catch (error) {
      if (before !== undefined) return before;
      log.warn("Could not read a Node, so the boot limit takes it to be like the operator's own", {
        node: name,
        error: messageOf(error),
      });
      return cpus().length;
    }
  }
}
