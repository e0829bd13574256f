import type { Budget } from '../api/agent.ts';
import type { RunIdentity } from '../api/pinned.ts';
import type { AttemptId } from './ids.ts';
import type { ProviderWait } from './provider-waits.ts';
import type { SpiralPolicy } from './spirals.ts';

/** Each token is in exactly one of these. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface Usage {
  tokens: number;
  costUsd: number;
}

/** One level of the way from a root Run down to an agent: an attempt of a subgraph step, or at last the agent's. */
export interface Account extends AttemptId {
  run: RunIdentity;
  runBudget?: Budget;
  /** The installation's, in place of a root Run's own. Under it a model needs no price. */
  defaultBudget?: Budget;
  /** Counts over all of the step's visits, items and attempts. */
  stepBudget?: Budget;
}

/** What a running attempt may ask of the gateway. */
export interface Grant {
  /** `HARNESS#MODEL`. */
  pair: string;
  /** The root Run first. A call counts against every level. */
  accounts: Account[];
  /** A diagnosis: tools are taken out of its requests. */
  withoutTools?: boolean;
  spiral?: SpiralPolicy;
}

/** One call to a model, as the gateway stores it before it lets the answer end. */
export interface ModelCall {
  id: string;
  pair: string;
  accounts: Array<{ uid: string } & AttemptId>;
  tokens: Tokens;
  /** 0 for a model without a price. */
  costUsd: number;
  /** The provider's HTTP status, or the one that an error event before any content stands for; 0 if it gave none. */
  status: number;
  startedAt: number;
  ms: number;
  /** Set if the provider was busy, and the runner was told to repeat the call. */
  wait?: ProviderWait;
}

export const totalOf = ({ input, cacheRead, cacheWrite, output }: Tokens): number =>
  input + cacheRead + cacheWrite + output;

/** The provider refused the try, or was busy, so that the runner had to repeat it. It is not counted as a call. */
export const isTurnedAway = ({ status, wait }: Pick<ModelCall, 'status' | 'wait'>): boolean =>
  status >= 400 || Boolean(wait);

/** The gateway and the engine add in different orders, and must agree. */
const ROUNDING_USD = 1e-9;

export const isSpent = ({ tokens = Infinity, costUsd = Infinity }: Budget, used: Usage): boolean =>
  used.tokens >= tokens || used.costUsd >= costUsd - ROUNDING_USD;
