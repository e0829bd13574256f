import { z } from 'zod';
import { OPERATOR, webhookConfigurationName } from '../../api/names.ts';
import type { KubeClient } from '../../controller/client.ts';
import { MUTATING_WEBHOOKS, SECRETS } from '../../controller/kinds.ts';
import { ensureSecret, type Secret } from '../../identity/secret.ts';
import { isSameSecret, type Signer } from '../../identity/signer.ts';
import { renewedProof } from '../../identity/ticket-proof.ts';
import { issueTicket } from '../../identity/tickets.ts';
import { TICKET_MARK } from '../../protocol/records.ts';
import type { Configuration } from './paths.ts';
import type { AdmissionRequest, AdmissionResult } from './review.ts';
import { LOOKUP } from './surroundings.ts';

const withProof = z.object({ data: z.object({ proof: z.string() }) });

const secretIn = (namespace: string) => ({ namespace, name: OPERATOR.ticketSecret });

interface Webhooks {
  metadata: { uid: string };
  webhooks?: Array<{ name: string }>;
}

async function guardOf(client: KubeClient, namespace: string): Promise<string> {
  const found = await client.get<Webhooks>(MUTATING_WEBHOOKS, { name: webhookConfigurationName(namespace) }, LOOKUP);
  return found?.webhooks?.some(({ name }) => name.startsWith('ticket.')) ? found.metadata.uid : '';
}

/** The webhook is read after the Secret, so that a replica with older news of it loses the compare-and-swap. */
export const ensureTicketSecret = (client: KubeClient, namespace: string, now = Date.now) =>
  ensureSecret(client, secretIn(namespace), async (found) =>
    renewedProof(found, await guardOf(client, namespace), now()),
  );

/** A webhook that has returned is called only once it has its path, so the proof is replaced before that. */
export const withProofFirst = (configuration: Configuration, ensure: () => Promise<unknown>): Configuration => ({
  async update(wanted) {
    // Runs are admitted without it. Its own upkeep reports the failure.
    await ensure().catch(() => {});
    return configuration.update(wanted);
  },
});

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
  const { guard, proof, previous } = (secret?.metadata.deletionTimestamp ? undefined : secret?.data) ?? {};
  const quoted = withProof.safeParse(request.oldObject).data?.data.proof;
  if (!guard || !quoted || ![proof, previous].some((expected = '') => isSameSecret(quoted, expected))) {
    return { refusal: 'No ticket: the request does not carry the current content of the ticket Secret. Try again.' };
  }
  return { refusal: TICKET_MARK + issueTicket(request.userInfo, now, signer) };
}
