/** The API server's refusal. */
export class ApiError extends Error {
  override name = 'ApiError';
  readonly code: number;
  /** Such as `NotFound` or `Conflict`; empty if the answer gave none. */
  readonly reason: string;

  constructor(code: number, reason: string, message: string) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

/** The API server gave no answer, or only part of one. */
export class Unreachable extends Error {
  override name = 'Unreachable';

  constructor(cause: unknown) {
    super(messageOf(cause instanceof AggregateError ? cause.errors[0] : cause), { cause });
  }
}

export const hasCode = (error: unknown, ...codes: number[]): error is ApiError =>
  error instanceof ApiError && codes.includes(error.code);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A load balancer on the way may answer in place of the API server, and not in JSON. */
export function refusal(code: number, body: string): ApiError {
  const plain = body.trim().slice(0, 500) || `HTTP status ${code}`;
  try {
    const { reason = '', message = plain } = JSON.parse(body) as { reason?: string; message?: string };
    return new ApiError(code, reason, message);
  } catch {
    return new ApiError(code, '', plain);
  }
}
