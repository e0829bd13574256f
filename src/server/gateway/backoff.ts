import { type ProviderWait, REACHED_HEADER, WAITS_HEADER } from '../../protocol/provider-waits.ts';
import type { Fault, Headers } from './faults.ts';

const FIRST_MS = 500;
const LONGEST_MS = 60_000;
/** Whatever `Retry-After` says, the provider is asked once a day. */
const LONGEST_ASKED_MS = 24 * 3600_000;
/** Agents that were turned away together should not come back together. */
const JITTER = 0.25;

/** How many calls in a row the caller has waited after; undefined if it does not wait. */
export const waitsOf = (headers: Headers): number | undefined =>
  /^\d{1,9}$/.test(String(headers[WAITS_HEADER])) ? Number(headers[WAITS_HEADER]) : undefined;

/** The wait after a failed call, if it is worth repeating. `headers` are the request's, and `random` is in [0, 1). */
export function waitAfter(fault: Fault, provider: string, headers: Headers, random: number): ProviderWait | undefined {
  const { kind, status, code, askedMs = 0 } = fault;
  const waits = waitsOf(headers);
  const mayPass = kind === 'busy' || (kind === 'unreachable' && headers[REACHED_HEADER] === 'true');
  if (waits === undefined || !mayPass) return undefined;
  const backoff = Math.min(FIRST_MS * 2 ** waits, LONGEST_MS);
  const ms = Math.max(backoff * (1 - JITTER), Math.min(askedMs, LONGEST_ASKED_MS)) + backoff * JITTER * random;
  const what = kind === 'busy' ? `answered ${status}` : 'cannot be reached';
  return { ms: Math.ceil(ms), message: `The provider "${provider}" ${what}${code ? ` (${code})` : ''}.` };
}
