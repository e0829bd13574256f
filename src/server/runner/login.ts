import type { V1TokenReviewStatus } from '@kubernetes/client-node';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { TOKEN_REVIEWS } from '../../controller/kinds.ts';
import { passOf, podOf, workerToken } from '../../identity/workers.ts';
import { RUNNER_AUDIENCE, RUNNER_PATHS, type Session } from '../../protocol/runner.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { HttpError } from '../errors.ts';
import { probeTargetAt } from '../probe.ts';
import { limitRate } from '../rate.ts';
import type { Services } from '../services.ts';
import * as messages from './messages.ts';

const POD_NAME = 'authentication.kubernetes.io/pod-name';
/** Each costs a request to the API server. */
const LOGINS_PER_SEC = 5;
const LOGIN_BYTES = 16 * 1024;

export const bearerOf = ({ headers }: FastifyRequest): string => headers.authorization?.replace(/^Bearer /, '') ?? '';

/** Whether the API server takes a token for one that was made for this very Pod, and for Sluice. */
export function proves({ authenticated, audiences, user }: V1TokenReviewStatus, { run, worker }: Caller): boolean {
  return Boolean(
    authenticated &&
      audiences?.includes(RUNNER_AUDIENCE) &&
      user?.username?.startsWith(`system:serviceaccount:${run.namespace}:`) &&
      user.extra?.[POD_NAME]?.[0] === worker,
  );
}

/** Any replica trades a Pod's projected token for one of the operator's, which outlasts the Pod's deletion. */
export async function registerLogin(
  app: FastifyInstance,
  { client, keys }: Pick<Services, 'client' | 'keys'>,
): Promise<void> {
  function claimed(request: FastifyRequest): Caller {
    const caller = podOf(bearerOf(request), keys);
    if (!caller) throw new HttpError(401, "The Pod's name is not signed by this operator.");
    return caller;
  }

  // By address too, so that a reader of the Pod uses up no share but their own.
  await limitRate(app, (request) => `${request.ip} ${claimed(request).worker}`, LOGINS_PER_SEC);

  app.post(RUNNER_PATHS.login, { bodyLimit: LOGIN_BYTES }, async (request): Promise<Session> => {
    const caller = claimed(request);
    const { process, proof } = messages.login.parse(request.body);
    const { status } = await client.create<{ status: V1TokenReviewStatus }>(TOKEN_REVIEWS, {
      apiVersion: 'authentication.k8s.io/v1',
      kind: 'TokenReview',
      spec: { token: proof, audiences: [RUNNER_AUDIENCE] },
    });
    if (!proves(status, caller)) throw new HttpError(401, 'The service account token is not that of this Pod.');
    const target = probeTargetAt(request.socket.localAddress ?? '');
    return { token: workerToken(caller, keys), pass: passOf(caller, process, keys), target };
  });
}
