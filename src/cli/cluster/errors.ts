import pRetry from 'p-retry';
import { ApiError, messageOf } from '../../controller/errors.ts';
import { warn } from '../terminal.ts';

/** A fault that may pass by itself. */
export class Outage extends Error {}

export const NOT_INSTALLED = 'Sluice is not installed in this cluster: it has no Run resource.';

const DENIED = /^admission webhook "[^"]*" denied the request: /;

/** The error of a call to the API server, in words for its user. */
export function explained(error: unknown, server: string): Error {
  if (!(error instanceof ApiError)) {
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    return new Outage(`Cannot reach the cluster at ${server}: ${messageOf(cause).split('\n')[0]}`);
  }
  const { code, reason, message } = error;
  if (DENIED.test(message)) return new ApiError(code, reason, message.replace(DENIED, ''));
  if (reason === 'Unauthorized') return new Error(`The cluster at ${server} refuses the kubeconfig's credentials.`);
  // An unknown resource gets a bare 404, and an unknown object one that names it.
  if (code === 404 && /^404 page not found|could not find the requested resource/.test(message)) {
    return new Error(NOT_INSTALLED);
  }
  if (code >= 500 || code === 429) return new Outage(`Sluice or its cluster is not answering: ${message}`);
  return error;
}

const LONGEST_PAUSE_MS = 3000;

/** Repeats `read` for as long as an outage lasts. */
export function outlasting<T>(read: () => Promise<T>): Promise<T> {
  return pRetry(() => read(), {
    retries: Infinity,
    minTimeout: 200,
    maxTimeout: LONGEST_PAUSE_MS,
    shouldRetry: ({ error }) => error instanceof Outage,
    onFailedAttempt({ error, attemptNumber }) {
      // One failure is usually an idle connection that was closed.
      if (error instanceof Outage && attemptNumber === 2) warn(`${error.message} (still trying)`);
    },
  });
}
