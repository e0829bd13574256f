import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from '../../controller/log.ts';
import { GATEWAY_PREFIX } from '../../protocol/agent.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { HttpError } from '../errors.ts';
import type { Grants } from '../runner/grants.ts';
import { callModel, type Gateway } from './call.ts';

const REQUEST_BYTES = 32 * 1024 * 1024;

/** Each holds its body in memory. */
const REQUESTS_PER_AGENT = 8;

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export interface GatewayOptions extends Gateway {
  grants: Grants;
  authenticate(request: FastifyRequest): Caller;
  log: Logger;
}

/** One shape that the clients of all three APIs read. */
function refuse(reply: FastifyReply, status: number, message: string): void {
  if (reply.raw.headersSent || reply.raw.destroyed) {
    reply.hijack().raw.destroy();
    return;
  }
  const type = ERROR_TYPES[status] ?? 'api_error';
  reply
    .code(status)
    .type('application/json')
    .header('x-should-retry', String(status === 429 || status >= 500))
    .send({ type: 'error', error: { type, code: type, message } });
}

export function registerGateway(app: FastifyInstance, options: GatewayOptions): void {
  const { grants, authenticate, log } = options;
  const underWay = new Map<string, number>();

  // Before the body is read, so that nobody can make the operator hold many of them.
  async function onRequest(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { run, worker } = authenticate(request);
    const agent = `${run.uid}/${worker}`;
    const count = underWay.get(agent) ?? 0;
    if (count >= REQUESTS_PER_AGENT) throw new HttpError(429, `An agent may have ${count} requests under way at most.`);
    underWay.set(agent, count + 1);
    reply.raw.once('close', () => {
      const left = (underWay.get(agent) ?? 1) - 1;
      if (left > 0) underWay.set(agent, left);
      else underWay.delete(agent);
    });
  }

  function errorHandler(error: Error & { statusCode?: number }, _request: FastifyRequest, reply: FastifyReply): void {
    if (!error.statusCode && error.name !== 'AbortError') log.warn('A model call failed', { error });
    const unexpected = "The gateway cannot meter calls at the moment; try again. The cause is in the operator's log.";
    refuse(reply, error.statusCode ?? 503, error.statusCode ? error.message : unexpected);
  }

  app.all(`${GATEWAY_PREFIX}/*`, { onRequest, errorHandler, bodyLimit: REQUEST_BYTES }, async (request, reply) => {
    const response = reply.raw;
    const hangUp = new AbortController();
    response.once('close', () => hangUp.abort());
    const rest = await callModel(options, {
      caller: authenticate(request),
      request,
      response,
      signal: hangUp.signal,
      grant: () => grants.of(request),
      spent: (grant) => grants.spent(request, grant),
    });
    if (rest instanceof HttpError) throw rest;
    reply.hijack().raw.end(rest);
  });
}
