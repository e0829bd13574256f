import type { BlobRef } from './blobs.ts';

/** Digests of who decides what a Run executes. A child Run gets them from its parent. */
export interface CacheOrigin {
  /** The Workflows down to this Run's. */
  workflow: string;
  /** Those, and all that whoever started the Run could choose. */
  own: string;
  /** The same, had they left every choice to the Workflow. */
  base: string;
}

/** One of a command's cached paths. */
export interface CachedPathOrder {
  path: string;
  key: string;
  keyFiles: string[];
  /** Where to look, in order. It saves to the first alone. Only the operator reads these. */
  scopes: string[];
}

/**
 * POST requests like those in blobs.ts. They name one of the command's cached paths by its index, so a runner has no
 * say in the scope or the key.
 */
export const CACHE_PATHS = { restore: '/runner/v1/cache/restore', save: '/runner/v1/cache/save' } as const;

/** `files` is the hash of the key files. To save, add the BlobRef of an upload. */
export interface CacheRequest {
  index: number;
  files: string;
}

export interface CacheAnswer {
  /** The Run may download it. `savedBy` is a Run's name. */
  entry?: BlobRef & { isExact: boolean; savedBy: string };
  /** The largest archive that would be saved. */
  mostBytes: number;
}

/** What became of a cached path in one attempt. */
export interface CacheUse {
  path: string;
  /** `older` is an entry with the same key and other key files. Absent after a miss. */
  hit?: 'exact' | 'older';
  savedBy?: string;
  saved?: true;
  /** Why it was not restored, or not saved. */
  faults?: string[];
}

export const FAULT_CHARS = 1000;
