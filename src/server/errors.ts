import type { FastifyInstance } from 'fastify';
import { ZodError, z } from 'zod';
import type { Logger } from '../controller/log.ts';

export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

export const UNEXPECTED = "The operator could not answer; try again. The cause is in the operator's log.";

/** Every error is `{ message }`. The cause of an unexpected one goes to the log only, since step Pods are callers too. */
export function answerErrors(app: FastifyInstance, log: Logger): void {
  app.setErrorHandler((error: Error & { statusCode?: number }, request, reply) => {
    if (error instanceof ZodError) return reply.code(400).send({ message: z.prettifyError(error) });
    if (error.statusCode) return reply.code(error.statusCode).send({ message: error.message });
    log.warn('A request failed', { route: request.routeOptions.url, error });
    return reply.code(503).send({ message: UNEXPECTED });
  });
}
