import plugin from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LIMITS } from '../api/limits.ts';
import { HttpError } from './errors.ts';

const CALLERS = 10_000;

/**
 * Refuses a request to the routes of `scope` if its caller has had their share of a second on this replica.
 * `callerOf` runs before the body is read, and may refuse the request itself.
 */
export async function limitRate(
  scope: FastifyInstance,
  callerOf: (request: FastifyRequest) => string,
  perSec: number = LIMITS.requestsPerSec,
): Promise<void> {
  const limit = { max: perSec, timeWindow: 1000, cache: CALLERS, keyGenerator: callerOf };
  // The plugin's global hook would add headers, which a harness could take for its model provider's.
  await scope.register(plugin, { ...limit, global: false });
  const count = scope.createRateLimit();
  scope.addHook('onRequest', async (request) => {
    const counted = await count(request);
    if (!counted.isAllowed && counted.isExceeded)
      throw new HttpError(429, `Too many requests: the limit is ${perSec} a second.`);
  });
}
