/**
 * Waiting for a busy provider. The gateway decides whether a failed call is worth repeating, and when. The runner does
 * the waiting, so that the operator holds no request meanwhile and may restart.
 */

/** From the runner: how many of its calls in a row have had to wait. A caller without it is given no wait. */
export const WAITS_HEADER = 'x-sluice-waits';

/** From the runner: `true` once the provider has answered this attempt, which shows that its address is right. */
export const REACHED_HEADER = 'x-sluice-reached';

/** From the gateway, with an error: the milliseconds after which to send the same request again. */
export const WAIT_HEADER = 'x-sluice-wait-ms';

/** From the gateway, as a trailer of a stream or else as a header: the `maxOutputTokens` at which the answer was cut. */
export const CUT_HEADER = 'x-sluice-cut-at';

/** What follows a call that is to be repeated. */
export interface ProviderWait {
  ms: number;
  /** A sentence. It quotes none of the provider's prose, which may repeat a Secret from the request. */
  message: string;
}

export const RATE_LIMITED = 'ProviderRateLimited';
export const UNAVAILABLE = 'ProviderUnavailable';

export const waitReasonOf = (status: number): string => (status === 429 ? RATE_LIMITED : UNAVAILABLE);

export const isProviderWait = (reason: string | undefined): boolean =>
  reason === RATE_LIMITED || reason === UNAVAILABLE;
