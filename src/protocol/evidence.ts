import type { KeptArtifact } from './artifacts.ts';
import type { KeptDiff } from './diffs.ts';

/** An entry of a gate's `show`, as its visit found it. `missing` says why there is nothing to see. */
export type Evidence = { title: string } & (
  | { text: string }
  | { diffs: KeptDiff[] }
  | { step: string; visit: number; artifact: string; archives: KeptArtifact[] }
  | { missing: string }
);
