import type { WorkflowSpec } from './workflow.ts';

/** An argument as templates and conditions see it. A directory is its mounted path. */
export type ArgumentValue = string | number | boolean | string[];

export interface Directory {
  claim: string;
  subPath?: string;
  /** Where steps see it. */
  path: string;
}

/** Where a flake's packages were built. */
export interface Store {
  claim: string;
  /** For each package, every store path that it needs. */
  closures: Record<string, string[]>;
  /** The claim's folders that each hold the closure of one step's packages. Earlier releases made none. */
  folders?: string[];
}

/** A Workflow as it can be run, whether it was written out or came from a flake. */
export interface Definition {
  workflow: WorkflowSpec;
  store?: Store;
}

/** All that a Run fixes when it starts. A step's Pod depends on nothing else. */
export interface Pinned extends Definition {
  /** Every Workflow below this one, by name. */
  subgraphs?: Record<string, Definition>;
  /** The claim behind `workflow.workspace`, if it is a parent's or a retried Run's. */
  workspaceClaim?: string;
  /** The lease requests of the Runs and steps above this one, outermost first. */
  within?: string[];
  args: Record<string, ArgumentValue>;
  /** By argument name. */
  directories: Record<string, Directory>;
  /** The claims among those that only one node can mount at a time. */
  singleNodeClaims: string[];
  /** Whether only one Pod at a time can mount one of its claims, which rules early Pods out. */
  hasSinglePodClaim?: boolean;
}

export interface RunIdentity {
  name: string;
  namespace: string;
  uid: string;
}
