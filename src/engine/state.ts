import type { RunIdentity } from '../api/pinned.ts';
import type { Abort } from '../protocol/abort.ts';
import type { Answer, RealCall } from '../protocol/agent.ts';
import type {
  ConditionResult,
  DueCause,
  Ending,
  Fate,
  RunEvent,
  RunStarted,
  StepCondition,
  StopReason,
} from '../protocol/events.ts';
import type { AttemptId, Stage, TaskId } from '../protocol/ids.ts';
import type { Inputs, Leasing } from '../protocol/inputs.ts';
import type { McpTarget, McpTool } from '../protocol/mcp.ts';
import type { Diagnosis } from '../protocol/recovery.ts';
import type { Result } from '../protocol/result.ts';
import type { Spiral } from '../protocol/spirals.ts';
import type { Usage } from '../protocol/usage.ts';
import { buildGraph, type Edge, type Graph, type Node } from '../workflow/graph.ts';
import { apply } from './apply.ts';
import { type Checkouts, noCheckouts, type Tree } from './checkouts.ts';
import { beginWork } from './concurrency/queued.ts';
import type { Conversations } from './conversations.ts';

/** The work of a visit, or of one of its items, that is under way. */
export interface Task extends TaskId {
  /** `Done` means that the latest attempt has a result, and the engine has yet to act on it. */
  phase:
    | 'Rendering'
    | 'Rendered'
    | 'Leasing'
    | 'Leased'
    | 'Queued'
    | 'Running'
    | 'Asking'
    | 'Calling'
    | 'Done'
    | 'Briefing'
    | 'Briefed'
    | 'Diagnosed';
  /** When it entered that phase; for `Queued`, when it may start. */
  since: number;
  from: string[];
  inputs: Inputs;
  attempt: number;
  stage?: Stage;
  /** The harness and model that its work ran with last. */
  pair?: string;
  /** For a call: what the agent asked for. One for an MCP server is `Calling` until it is answered, and has no Pod. */
  tool?: {
    name: string;
    id: string;
    arguments: Record<string, unknown>;
    real?: RealCall;
    mcp?: McpTarget;
    isServer?: true;
  };
  /** For an agent: how many calls it has made, and those of this attempt, with their results, by id. */
  calls?: { count: number; results: Map<string, Result | Answer | undefined> };
  /** For an agent: this attempt's MCP servers by name, with `tools` once they are ready and `result` once they have ended. */
  servers?: Map<string, { call: number; tools?: McpTool[]; result?: Result }>;
  /** For an agent: those of the latest attempt that had any. */
  spirals?: Spiral[];
  /** What its retries start from, if it has a checkout. */
  tree?: Tree;
  /** The latest result of its checkout or its own work. */
  worked?: Result;
  /** `attempts` counts those that recovery added. */
  recovery?: { attempts: number; brief?: string; diagnosis?: Diagnosis };
  waiting?: { reason: string; message: string };
  /** When a queued attempt's `waiting` last changed. */
  waitingSince?: number;
  binding?: { worker: string; process: string };
  child?: RunIdentity;
  /** Whether it has asked for its leases. */
  leasing?: boolean;
  /** For a `forEach` visit: how many items have started, and the results of those that have ended. */
  fan?: { started: number; results: Map<number, Result> };
  stopping?: boolean;
  /** The latest evaluation of its `if` or `retry.when`. */
  condition?: StepCondition;
  /** What the runner reported for a command that was killed, and when. */
  killed?: { result: Result; at: number };
  result?: Result;
}

/** A finished visit whose edges are still to be read. */
export interface Routing {
  node: Node;
  visit: number;
  result: Result;
  against?: string;
  verdicts?: ConditionResult[];
}

export interface Failure {
  node: Node;
  reason: string;
  message: string;
  holds: Set<Node>;
  final: boolean;
}

export interface Outcome {
  phase: 'Succeeded' | 'Failed' | 'Cancelled' | 'Skipped';
  reason: string;
  message?: string;
}

/** A step whose latest visit failed or was rejected. What lies behind it starts only by way of its handlers. */
export interface Veto {
  node: Node;
  isRejection: boolean;
  behind: Set<Node>;
}

/** What a visit, or an edge that it followed, comes from. */
interface Lineage {
  /** The steps that led to it, as bits. */
  before: bigint;
  /** Those of them since the last edge that asked for more than a plain success. */
  work: bigint;
  /** The vetoes whose handlers led to it. */
  handles: Veto[];
  /** The step that has started again since, so that it no longer counts. */
  outdatedBy?: Node;
}

export interface Visit extends Lineage {
  node: Node;
  /** The place of its start in the record. */
  seq: number;
  links: Link[];
}

/** One time that an edge was followed. */
export interface Link extends Lineage {
  edge: Edge;
  /** Whether a failure or a rejection followed it. */
  isHandler: boolean;
  /** The visit that it started. */
  to?: Visit;
}

export interface Progress {
  visits: number;
  /** Its latest visit that has started. */
  visit?: Visit;
  /** Why the edges that last made it due were withdrawn. */
  withdrawal?: string;
  /** Its latest routed visit. */
  latest?: { visit: number; result: Result; fates: Map<number, Fate>; superseded: boolean };
  outcome?: Outcome;
  /** What its checkout was last cloned at. A later visit may keep that checkout. */
  commit?: string;
  conversations?: Conversations;
  /** Whether it has had its one visit as an `alwaysRun` step. */
  rescued?: boolean;
  /** Whether its latest visit was that one. */
  afterFailure?: boolean;
  /** Whether any of its results is new, and not a retried Run's. */
  isFresh?: boolean;
}

export interface Due {
  followed: Map<Edge, Link>;
  cause?: DueCause;
}

export interface Worker {
  step: string;
  pool: string;
  state: string;
  /** When it entered that state. */
  since: number;
  scheduledAt?: number;
  firstErrorAt?: number;
  /** Whether it was started before an attempt needed it. */
  early?: boolean;
  used: boolean;
}

/** A Pod or child Run in which a command may be running. It can outlive its attempt. */
export interface Live {
  task: AttemptId;
  process?: string;
  leases?: Leasing;
  child?: RunIdentity;
  /** When its attempt ended without it. */
  orphanedAt?: number;
}

/** A Run's state: the fold of its events. */
export interface RunState {
  start: RunStarted & { at: number };
  graph: Graph;
  /** How many events it has taken in. */
  seq: number;
  /** When it started, or else when its concurrency group let it begin. Its timeout counts from then. */
  begunAt?: number;
  /** For whom it waits in its concurrency group, or why that group stops it. */
  groupMessage?: string;
  /** Whether the entry steps have been made due. */
  entered: boolean;
  progress: Map<Node, Progress>;
  due: Map<Node, Due>;
  /** By `taskKey`. */
  tasks: Map<string, Task>;
  routings: Routing[];
  /** The open ones, oldest first. */
  failures: Failure[];
  vetoes: Map<Node, Veto>;
  /** Whether any step has started a second time. Until then nothing is outdated, which spares a search. */
  hasLooped: boolean;
  /** The steps whose latest visit is outdated, as bits. */
  outdated: bigint;
  /** Steps that a final failure has closed, with the step that failed. */
  closed: Map<Node, Node>;
  /** Steps that an `alwaysRun` step must not open again after a failure in a loop. */
  behind: Map<Node, Node>;
  /** The Pods that exist, by name. */
  workers: Map<string, Worker>;
  /** How many Pods each pool has had. */
  workerCounts: Map<string, number>;
  /** The pools whose early Pod could not start, perhaps for want of something that a step is yet to make. */
  failedEarly: Set<string>;
  live: Map<string, Live>;
  /** The ids of the model calls that it has taken in, their sum, and the sum for each step. */
  spending: { calls: Set<string>; total: Usage; bySteps: Map<string, Usage> };
  checkouts: Checkouts;
  recovery: { diagnoses: number; retries: number; latest?: Diagnosis & { step: string } };
  /** Why the Run failed before its first step. */
  refusal?: { reason: string; message: string };
  abort?: Abort;
  stopRequest?: StopReason;
  stop?: StopReason;
  outputs?: { values: Record<string, string>; error?: string };
  ending?: Ending & { at: number };
}

const NEVER_STARTED: RunStarted = {
  type: 'RunStarted',
  run: { name: '', namespace: '', uid: '' },
  pinned: { workflow: { steps: [] }, args: {}, directories: {}, singleNodeClaims: [] },
};

/** The state after a Run's first event. */
export function begin(first: RunEvent): RunState {
  const start = first.type === 'RunStarted' ? first : { ...NEVER_STARTED, at: first.at };
  const state: RunState = {
    start,
    graph: buildGraph(start.pinned.workflow),
    seq: 0,
    entered: false,
    progress: new Map(),
    due: new Map(),
    tasks: new Map(),
    routings: [],
    failures: [],
    vetoes: new Map(),
    hasLooped: false,
    outdated: 0n,
    closed: new Map(),
    behind: new Map(),
    workers: new Map(),
    workerCounts: new Map(),
    failedEarly: new Set(),
    live: new Map(),
    spending: { calls: new Set(), total: { tokens: 0, costUsd: 0 }, bySteps: new Map() },
    checkouts: noCheckouts(),
    recovery: { diagnoses: 0, retries: 0 },
  };
  if (!start.concurrency) beginWork(state, first.at);
  apply(state, first);
  return state;
}

export function fold(events: readonly RunEvent[]): RunState {
  const [first, ...rest] = events;
  if (!first) throw new Error('The record is empty.');
  const state = begin(first);
  for (const event of rest) apply(state, event);
  return state;
}
