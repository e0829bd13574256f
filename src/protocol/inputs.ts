import type { Artifact } from '../api/artifacts.ts';
import type { CachedPath } from '../api/cached-paths.ts';
import type { StepFile } from '../api/environment.ts';
import type { Resources } from '../api/fields.ts';
import type { Service } from '../api/services.ts';
import type { Delivery } from './artifacts.ts';
import type { Continuation } from './conversations.ts';
import type { Evidence } from './evidence.ts';
import type { Claim } from './leases.ts';
import type { McpInputs } from './mcp.ts';

export interface AgentInputs {
  /** `HARNESS#MODEL`, as are the entries of the two lists. */
  pair: string;
  escalate: string[];
  alternates: string[];
  prompt: string;
  instructions: string;
}

export interface Checkout {
  url: string;
  ref?: string;
  branch?: string;
  /** Absolute. */
  path: string;
}

export interface Leasing {
  claims: Claim[];
  timeoutSecs?: number;
}

/** What a result is cached under. */
export interface Caching {
  hash: string;
  ttlSecs: number;
}

/** Those of a Pod's fields that are templates, rendered. */
export interface PodInputs {
  /** A digest of the rest. Attempts with the same one can take each other's Pods. */
  variant: string;
  image?: string;
  resources?: Resources;
  files?: StepFile[];
  services?: Service[];
}

/** A visit's templates, rendered once for all of its attempts. */
export interface Inputs {
  script?: string;
  env?: Record<string, string>;
  agent?: AgentInputs;
  /** Some step may continue its agent's conversation, which is therefore stored. */
  keepsConversation?: true;
  continues?: Continuation;
  check?: string;
  checkout?: Checkout;
  pod?: PodInputs;
  mcp?: McpInputs;
  /** Absolute. */
  workingDir?: string;
  artifacts?: Artifact[];
  deliveries?: Delivery[];
  cachedPaths?: CachedPath[];
  /** They join the key of `cache`, so that no result carries what a cached path held into another scope. */
  cacheScopes?: string[][];
  question?: string;
  evidence?: Evidence[];
  /** `until` is on the clock of the Run's events, and `text` is that time as it was written. */
  wait?: { secs?: number; until?: number; text?: string };
  timeoutSecs?: number;
  backoffSecs?: number;
  maxBackoffSecs?: number;
  /** A subgraph's. */
  arguments?: Record<string, unknown>;
  /** A `forEach` visit has nothing but these, each as JSON text. Every item then has inputs of its own. */
  items?: string[];
  leases?: Leasing;
  cache?: Caching;
  /** What the command gets, where the fields above show a masked value as `***`. No route serves it. */
  real?: Pick<Inputs, 'script' | 'env' | 'agent' | 'check' | 'checkout' | 'mcp'> & {
    /** The masked values, which the command's own logs must not show either. */
    secrets?: string[];
  };
}
