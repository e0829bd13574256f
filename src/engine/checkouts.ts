import type { Checkout } from '../protocol/events.ts';

/** How a job's checkout stood when its work first began, and so what its retries start from. */
export interface Tree {
  /** The commit that was cloned. */
  commit?: string;
}

export interface Checkouts {
  made: Set<string>;
  latest?: Checkout;
}

export const noCheckouts = (): Checkouts => ({ made: new Set() });
