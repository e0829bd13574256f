import type { Artifact } from '../api/artifacts.ts';
import type { BlobRef } from './blobs.ts';
import type { CachedPathOrder } from './cached-paths.ts';
import type { ConversationOrder } from './conversations.ts';
import type { DiffOrders } from './diffs.ts';

/** A tar archive in the blob store. In the result of a whole `forEach`, `item` says whose it is. */
export interface Archive extends BlobRef {
  item?: number;
}

export interface KeptArtifact extends Archive {
  name: string;
  /** How many files and symbolic links it has. */
  files: number;
}

/** One of a step's `inputs`, as its visit found it. */
export interface Delivery {
  step: string;
  artifact: string;
  path: string;
  archives: Archive[];
  /** Why there is nothing to unpack, which fails the step. */
  missing?: string;
}

/** What the runner fetches before a command, and stores after it. */
export interface Transfers {
  deliveries?: Delivery[];
  artifacts?: Artifact[];
  cachedPaths?: CachedPathOrder[];
  conversation?: ConversationOrder;
  diffs?: DiffOrders;
  /** The exit codes besides 0 that count as success. */
  passes: number[];
  /** For the transfers before the command, and again for those after it. The command's own timeout counts neither. */
  timeoutSecs: number;
}

export const TRANSFER_SECS = 3600;
