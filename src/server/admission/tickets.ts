import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { OPERATOR } from '../../api/names.ts';
import type { KubeClient } from '../../controller/client.ts';
import { SECRETS } from '../../controller/kinds.ts';
import { ensureSecret, type Secret } from '../../identity/secret.ts';
import { isSameSecret, type Signer } from '../../identity/signer.ts';
import { issueTicket } from '../../identity/tickets.ts';
import { TICKET_MARK } from '../../protocol/records.ts';
import type { AdmissionRequest, AdmissionResult } from './review.ts';
import { LOOKUP } from './surroundings.ts';

const withProof = z.object({ data: z.object({ proof: z.string() }) });

const secretIn = (namespace: string) => ({ namespace, name: OPERATOR.ticketSecret });

export const ensureTicketSecret = (client: KubeClient, namespace: string) =>
  ensureSecret(client, secretIn(namespace), async ({ proof }) => ({ proof: proof || randomBytes(32).toString('hex') }));

export const readTicketSecret = (client: KubeClient, namespace: string) =>
  client.get<Secret>(SECRETS, secretIn(namespace), LOOKUP);

/**
 * Whoever reaches this port can post a review that names any user. Only the API server can also quote the secret's
 * content, so that is what vouches for the name.
 */
export function judgeTicket(
  request: AdmissionRequest,
  secret: Secret | undefined,
  now: number,
  signer: Signer,
): AdmissionResult {
  if (request.operation !== 'DELETE' || !request.dryRun) {
    return {
      refusal: `${OPERATOR.ticketSecret} hands out tickets to read records. It goes when Sluice is uninstalled.`,
    };
  }
  // A deletion that a finalizer holds up shows the Secret to the user who asked for it.
  const expected = secret?.metadata.deletionTimestamp ? undefined : secret?.data?.proof;
  const quoted = withProof.safeParse(request.oldObject).data?.data.proof;
  if (!expected || !quoted || !isSameSecret(quoted, expected)) {
    return { refusal: 'No ticket: the request does not carry the current content of the ticket Secret. Try again.' };
  }
  return { refusal: TICKET_MARK + issueTicket(request.userInfo, now, signer) };
}
