import { OPERATOR, webhookConfigurationName } from '../../../api/names.ts';
import { fault, forbidden, kubectl, ok, sentence, type Target, type Verdict } from '../finding.ts';
import { MISSING_STEP } from '../probes.ts';
import type { Answer, Surroundings } from '../surroundings.ts';
import { reapply } from './installation.ts';

/** The API server quotes the webhook's address, whose path is a secret, and reports get passed around. */
export const withoutPaths = (text: string): string => text.replaceAll(/(\/admit\/\w+)\/\w+/g, '$1');

/** `answer` is to a Run that only the webhook can find fault with. */
export function judgeWebhook(answer: Answer, around: Surroundings, target: Target): Verdict {
  if (around.lackedVerbs.includes('create')) return forbidden(`create Runs in the namespace "${target.namespace}"`);
  const name = webhookConfigurationName(target.sluiceNamespace);
  const configuration = `the MutatingWebhookConfiguration ${name}`;
  if (answer.isAccepted) {
    // Applying alone would keep a selector that someone has added.
    const removal = kubectl(target, 'delete', 'mutatingwebhookconfiguration', name, '--ignore-not-found');
    return fault(
      'WebhookNotCalled',
      `The cluster accepted an invalid Run, so it does not ask Sluice about the namespace "${target.namespace}".`,
      `Unless the chart's watchNamespace leaves this namespace out, delete ${configuration} and apply the chart again.`,
      around.release ? [removal, ...reapply(around, target)] : [],
    );
  }
  const { message } = answer;
  if (message.includes(MISSING_STEP)) return ok('The API server reaches and trusts it, and it refuses an invalid Run.');
  const cause =
    /failed calling webhook "[^"]*\.sluice\.dev": (?:failed to call webhook: )?(?:Post "[^"]*": )?(.*)/s.exec(
      message,
    )?.[1];
  if (cause === undefined) {
    const advice = 'Remove that cause, or choose another namespace with --namespace.';
    return fault('RunRefused', `A Run is refused before Sluice checks it: ${sentence(message)}`, advice);
  }
  if (/x509|certificate/.test(cause)) {
    return fault(
      'WebhookNotTrusted',
      `The API server does not trust the webhook: ${sentence(cause)}`,
      `The operator writes its authority to the caBundle of ${configuration}. Let no other tool set that field, and apply the chart again to restore the operator's right to.`,
      reapply(around, target),
    );
  }
  return fault(
    'WebhookUnreachable',
    `The API server cannot call the webhook: ${sentence(cause)}`,
    `Let the control plane reach the operator's Pods on port ${OPERATOR.ports.admission}, in the firewall and in the chart's admissionFrom. If the Service "${OPERATOR.service}" was changed, apply the chart again.`,
    reapply(around, target),
  );
}
