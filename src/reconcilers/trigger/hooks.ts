import type { Installation } from '../../api/installation.ts';
import type { Trigger } from '../../api/trigger.ts';
import type { ReadSecret } from '../../controller/secrets.ts';
import { hookSecretOf } from '../../server/hooks/secret.ts';
import type { State } from '../status.ts';

/** The operator may not watch Secrets, so it looks again: soon while one is at fault, and otherwise seldom. */
export const hookRecheckMs = (fault: State | undefined): number => (fault?.state === 'Reconciling' ? 5000 : 60_000);

/** Why a valid Trigger's webhook accepts nothing, if it does not. */
export async function hookFaultOf(
  { metadata, spec }: Trigger,
  { hooks }: Installation,
  read: ReadSecret,
): Promise<State | undefined> {
  if (!spec.webhook) return undefined;
  if (!hooks.enabled)
    return {
      state: 'Stalled',
      reason: 'HooksDisabled',
      message: "Webhooks are off. Ask Sluice's installer to set the chart's hooks.enabled.",
    };
  const found = await hookSecretOf(metadata.namespace, spec.webhook, read);
  // Not Stalled, since a GitOps tool may be about to apply the Secret.
  return 'secret' in found ? undefined : { state: 'Reconciling', ...found };
}
