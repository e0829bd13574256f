import { type Json, objectOf, objectsOf } from './json.ts';

/** How a provider failed a call before it gave any content. */
export interface Fault {
  /**
   * `busy` passes with time, and so may `unreachable`. `exhausted` needs someone to pay, `oversized` is a request that
   * exceeds a rate limit by itself, `invalid` is a bad request that was given the status 500, and `refused` is any other.
   */
  kind: 'busy' | 'unreachable' | 'exhausted' | 'oversized' | 'invalid' | 'refused';
  /** The HTTP status, or the one that an error event stands for; 0 without a connection. */
  status: number;
  /** The provider's word for it, such as `overloaded_error`. */
  code?: string;
  message: string;
  /** What `Retry-After` asks for. */
  askedMs?: number;
}

export type Headers = Record<string, string | string[] | undefined>;

const EXHAUSTED = /insufficient_quota|credit_balance|(spend|usage)_limit|billing|budget_exceeded/;

/** An error event has no status, only a name. The first that fits counts. */
const STATUSES: Array<[RegExp, number]> = [
  [EXHAUSTED, 429],
  [/overloaded/, 529],
  [/rate_limit|slow_down|too_many_requests/, 429],
  [/api_error|server_error|internal_error|timeout|unavailable/, 500],
];

/** The server will never do what was asked. */
const LASTING = [501, 505];

/** llama.cpp answers 500 to much that is wrong with a request. */
const INVALID = /is not supported|is required|Jinja Exception/;

const namesOf = (error: Json): string[] =>
  [objectOf(error.details).error_code, error.code, error.type].filter(
    (name): name is string => typeof name === 'string' && name !== 'error' && /^[a-z_]{1,64}$/.test(name),
  );

/** The error that an event or a whole answer holds, in any of the three APIs. `name` is an event's own. */
export function errorIn(message: Json, name?: string): Json | undefined {
  const error = message.error ?? objectOf(message.response).error;
  if (error) return typeof error === 'string' ? { message: error } : objectOf(error);
  if (message.type === 'response.failed') return {};
  return name === 'error' || message.type === 'error' ? message : undefined;
}

/** The error in the body of an HTTP error. Gemini puts it in a list. */
export function errorInBody(text: string): Json {
  try {
    const body: unknown = JSON.parse(text);
    const message = objectsOf(body)[0] ?? objectOf(body);
    return errorIn(message) ?? message;
  } catch {
    return {};
  }
}

export function askedMsOf(headers: Headers, now: number): number | undefined {
  const numberIn = (text: unknown) => (/^\d+(\.\d+)?$/.test(String(text)) ? Number(text) : Number.NaN);
  const after = headers['retry-after'];
  return [numberIn(headers['retry-after-ms']), numberIn(after) * 1000, Date.parse(String(after)) - now].find(
    (ms) => ms >= 0,
  );
}

function kindOf(status: number, error: Json, headers: Headers): Fault['kind'] {
  if (status === 429 && namesOf(error).some((name) => EXHAUSTED.test(name))) return 'exhausted';
  if (status === 429 && String(error.message).startsWith('Request too large')) return 'oversized';
  if (status === 500 && INVALID.test(String(error.message))) return 'invalid';
  const mayPass = status === 429 || (status >= 500 && !LASTING.includes(status));
  return mayPass && headers['x-should-retry'] !== 'false' ? 'busy' : 'refused';
}

export function faultOf(status: number, error: Json, headers: Headers = {}, now = Date.now()): Fault {
  return {
    kind: kindOf(status, error, headers),
    status,
    code: namesOf(error)[0],
    message: typeof error.message === 'string' ? error.message : '',
    askedMs: askedMsOf(headers, now),
  };
}

/** For an error that came with the status 200. */
export function faultOfEvent(error: Json): Fault {
  const told = /^[45]\d\d$/.test(String(error.code)) ? Number(error.code) : undefined;
  const named = STATUSES.find(([pattern]) => namesOf(error).some((name) => pattern.test(name)))?.[1];
  return faultOf(told ?? named ?? (/overloaded/i.test(String(error.message)) ? 529 : 400), error);
}
