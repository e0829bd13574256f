import type { RunIdentity } from '../api/pinned.ts';
import type { AgentSummary } from './agent.ts';
import type { KeptArtifact } from './artifacts.ts';
import type { CacheUse } from './cached-paths.ts';
import type { KeptConversation } from './conversations.ts';
import type { KeptDiff } from './diffs.ts';
import type { TaskId } from './ids.ts';
import type { Diagnosis } from './recovery.ts';

export interface GateInput {
  acknowledged: boolean;
  option: string;
  comment: string;
  by: string;
}

/** How an attempt or a visit ended. */
export interface Result {
  exitCode: number;
  /** Empty if the command exited by itself with a code that counts as success. */
  reason: string;
  message?: string;
  /** JSON text, so that 64-bit integers and any key survive storage. */
  output?: string;
  /** What a capsule's agent gets, if `output` shows a secret of its own as `***`. No route serves it. */
  realOutput?: string;
  input?: GateInput;
  /** The Pod whose logs are this result's stdout and stderr. */
  worker?: string;
  /** For a `forEach`: its items' Pods in order, whose logs together are its stdout and stderr. */
  workers?: string[];
  /** The child Run that gave this result. */
  child?: RunIdentity;
  reused?: Reuse;
  /** Its `if` was false, so nothing ran. It is neither a failure nor a success that vouches for anything. */
  passedOver?: true;
  /** The commit that its checkout began at. */
  commit?: string;
  agent?: AgentSummary;
  /** One, or for a `forEach` one for each item. */
  conversations?: KeptConversation[];
  artifacts?: KeptArtifact[];
  diffs?: KeptDiff[];
  cachedPaths?: CacheUse[];
  /** The runner watched /workspace, and nothing in it changed. Without this, anything there may have. */
  workspaceUntouched?: true;
  /** Recovery's latest verdict in this visit. */
  diagnosis?: Diagnosis;
}

/** Where a result came from, if nothing ran for it. Its logs are copied into the Run that reuses it. */
export interface Reuse extends TaskId {
  kind: 'cache' | 'retry';
  run: RunIdentity;
}

/** Endings that Sluice imposes. They never match `successExitCodes`. */
export const IMPOSED_EXIT_CODES = {
  TimedOut: 124,
  PodLost: 125,
  StartFailed: 125,
  NetworkNotClosed: 125,
  ServiceFailed: 125,
  OOMKilled: 137,
  LeaseTimeout: 75,
  LeaseDeadlock: 75,
  SubgraphFailed: 1,
  ItemsFailed: 1,
  Cancelled: 143,
  InvalidOutput: 1,
  LogLimit: 1,
  HarnessFailed: 1,
  InvalidVerdict: 1,
  ContinueFailed: 1,
  Spiralling: 1,
  CheckFailed: 1,
  ArtifactMissing: 1,
  ArtifactFailed: 1,
  BudgetExceeded: 1,
} as const;
export type ImposedReason = keyof typeof IMPOSED_EXIT_CODES;

export const imposed = (reason: ImposedReason, message: string): Result => ({
  exitCode: IMPOSED_EXIT_CODES[reason],
  reason,
  message,
});

/** Whether a result's exit code is not the step's own word, as when its command never ran. */
export const isImposed = ({ reason }: Result): boolean => !['', 'NonZeroExit', 'Rejected'].includes(reason);

/** The Pods whose logs belong to a result. */
export const workersOf = ({ worker, workers = [] }: Result): string[] => (worker === undefined ? workers : [worker]);
