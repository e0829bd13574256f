import type { Concurrency } from '../api/concurrency.ts';

/** A Run's place in its concurrency group. */
export interface Grouping extends Required<Concurrency> {
  /** Sorts as text in the order of creation. */
  order: string;
  /** The Run's own field, if it had one, for a retry. */
  written?: Concurrency;
}

/** Why a group ends a Run. */
export type GroupStop = 'Superseded' | 'Skipped' | 'ConcurrencyDeadlock';

/** The reason in the status of a Run that waits for its group. */
export const AWAITS_GROUP = 'Concurrency';
