import { randomBytes } from 'node:crypto';
import type { Entries } from './secret.ts';

export const PROOF_LIFE_MS = 60_000;

/** The ticket Secret's entries. While no webhook refuses its deletion, every user can read them in the answer. */
export type TicketProof = {
  proof: string;
  /** A request that began before the last change quotes this one. */
  previous: string;
  madeAt: string;
  /** The UID of the webhook configuration that has guarded both since they were made. Empty if there is none. */
  guard: string;
};

/** The entries, with a new proof if it is due. */
export function renewedProof(found: Entries, guard: string, now: number): TicketProof {
  const { proof = '', previous = '', madeAt = '' } = found;
  const age = Math.abs(now - Date.parse(madeAt));
  // One that is overdue has had no operator to see whether its webhook was there all the time.
  const isSafe = proof !== '' && found.guard === guard && age < 2 * PROOF_LIFE_MS;
  if (isSafe && age < PROOF_LIFE_MS) return { proof, previous, madeAt, guard };
  return {
    proof: randomBytes(32).toString('hex'),
    previous: isSafe ? proof : '',
    madeAt: new Date(now).toISOString(),
    guard,
  };
}
