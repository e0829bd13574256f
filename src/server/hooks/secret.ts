import type { Trigger } from '../../api/trigger.ts';
import type { ReadSecret } from '../../controller/secrets.ts';
import { isUsable } from './signatures.ts';

export type HookSecret =
  { secret: string } | { reason: 'SecretMissing' | 'SecretInvalid' | 'SecretUnreadable'; message: string };

/** The secret of a Trigger's webhook, or why the webhook accepts nothing. */
export async function hookSecretOf(
  namespace: string,
  { provider, secretKeyRef: { name, key } }: NonNullable<Trigger['spec']['webhook']>,
  read: ReadSecret,
): Promise<HookSecret> {
  const secret = await read(namespace, name, key);
  const what = `The key "${key}" of the Secret "${name}"`;
  if (secret === undefined)
    return {
      reason: 'SecretUnreadable',
      message: `${what} cannot be read. Check that the operator may get Secrets here.`,
    };
  if (secret === '')
    return { reason: 'SecretMissing', message: `${what} is missing or empty. Put the sender's secret there.` };
  if (isUsable(provider, secret)) return { secret };
  return { reason: 'SecretInvalid', message: `${what} is not base64. Put the sender's key there, as in whsec_….` };
}
