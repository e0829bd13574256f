/** The reason of a closed step that did not run, because its Pod could have reached more than it may. */
export const NOT_CLOSED = 'NetworkNotClosed';

/**
 * What became of connections to the operator's probe port, which no step's NetworkPolicy allows.
 * `unknown` means that the port which it does allow was not reached either.
 */
export type ProbeOutcome = 'blocked' | 'reached' | 'unknown';

export interface Probed {
  outcome: ProbeOutcome;
  /** It made many tries, spread over time, and not just a few at once. */
  thorough: boolean;
  /** Since the probe began. */
  ageMs: number;
}

/** The replica that took a login, by its Pod's own address. */
export interface ProbeTarget {
  host: string;
  allowedPort: number;
  forbiddenPort: number;
}
