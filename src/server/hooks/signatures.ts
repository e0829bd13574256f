// How each sender proves that it has the secret.
import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Provider } from '../../api/trigger.ts';

export interface HookRequest {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** As in the libraries of Standard Webhooks. */
const TOLERANCE_SECS = 300;
const KEY_PREFIX = 'whsec_';

export const headerOf = ({ headers }: HookRequest, name: string): string => String(headers[name] ?? '');

export const isForm = (request: HookRequest): boolean =>
  /^application\/x-www-form-urlencoded\b/i.test(headerOf(request, 'content-type'));

/** Digests have one length, which the comparison needs. Node reads a header's bytes as Latin-1. */
const isSame = (given: string, wanted: string): boolean =>
  timingSafeEqual(hash('sha256', Buffer.from(given, 'latin1'), 'buffer'), hash('sha256', wanted, 'buffer'));

const hexSignature = (secret: string, signed: Buffer | string) =>
  createHmac('sha256', secret).update(signed).digest('hex');

/** The JSON in the form that a forge sends, whose only field is `payload`. */
export function formPayload({ body }: HookRequest): string | undefined {
  const text = body.toString();
  try {
    return text.startsWith('payload=')
      ? decodeURIComponent(text.slice('payload='.length).replaceAll('+', ' '))
      : undefined;
  } catch {
    return undefined;
  }
}

/** GitLab has two kinds of secret, and only its signing tokens have this prefix. */
const isStandard = (provider: Provider, secret: string) =>
  provider === 'standard' || (provider === 'gitlab' && secret.startsWith(KEY_PREFIX));

const keyTextOf = (secret: string) => (secret.startsWith(KEY_PREFIX) ? secret.slice(KEY_PREFIX.length) : secret);

/** Whether the provider can sign with this secret at all. */
export const isUsable = (provider: Provider, secret: string): boolean =>
  !isStandard(provider, secret) || /^[A-Za-z0-9+/]{2,}={0,2}$/.test(keyTextOf(secret));

function headerFault(request: HookRequest, name: string, isRight: (given: string) => boolean): string | undefined {
  const given = headerOf(request, name.toLowerCase());
  if (!given) return `It had no ${name} header. Give the sender the secret, and check webhook.provider.`;
  return isRight(given) ? undefined : `Its ${name} header did not fit the secret. Give the sender the Secret's value.`;
}

/** The `standardwebhooks` package hashes in JavaScript, with which a stranger's large body would stall the operator. */
function standardFault(request: HookRequest, secret: string, now: number): string | undefined {
  const [id, timestamp] = [headerOf(request, 'webhook-id'), headerOf(request, 'webhook-timestamp')];
  const signer = createHmac('sha256', Buffer.from(keyTextOf(secret), 'base64'));
  const wanted = `v1,${signer.update(`${id}.${timestamp}.`, 'latin1').update(request.body).digest('base64')}`;
  // A sender that is changing its key signs with both.
  const isRight = (given: string) => id !== '' && given.split(' ', 10).some((one) => isSame(one, wanted));
  const fault = headerFault(request, 'webhook-signature', isRight);
  if (fault || Math.abs(now / 1000 - Number(timestamp)) <= TOLERANCE_SECS) return fault;
  return `Its webhook-timestamp was more than ${TOLERANCE_SECS} s from the operator's clock. Check both clocks.`;
}

/** Why a request does not prove that its sender has the secret, if it does not. That is for the Trigger's owner alone. */
export function signatureFault(
  provider: Provider,
  request: HookRequest,
  secret: string,
  now: number,
): string | undefined {
  if (isStandard(provider, secret)) return standardFault(request, secret, now);
  switch (provider) {
    case 'github':
      return headerFault(request, 'X-Hub-Signature-256', (it) =>
        isSame(it, `sha256=${hexSignature(secret, request.body)}`),
      );
    case 'gitea': {
      // Unlike GitHub, Gitea signs the JSON and not the form around it.
      const signed = () => (isForm(request) && formPayload(request)) || request.body;
      return headerFault(request, 'X-Gitea-Signature', (it) => isSame(it, hexSignature(secret, signed())));
    }
    case 'gitlab':
      return headerFault(request, 'X-Gitlab-Token', (it) => isSame(it, secret));
    default:
      return headerFault(request, 'Authorization', (it) => isSame(/^Bearer +(.*)/i.exec(it)?.[1] ?? '', secret));
  }
}
