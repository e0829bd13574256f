import { OPERATOR } from '../../../api/names.ts';
import { fault, sentence, type Verdict } from '../finding.ts';
import { lacksImage, messageIn, type Probe, waitsAs } from '../probes.ts';

/** Why a probe did not succeed, by the causes that any Run can meet. `imageValue` is the chart's value for its image. */
export function judgeFailure(probe: Probe, imageValue: string): Verdict {
  const { refusal, status, startError = '', podWarning, timedOutSecs } = probe;
  const message = sentence(messageIn(probe));
  if (refusal !== undefined) {
    return fault('RunRefused', `The Run was refused: ${sentence(refusal)}`, 'Remove that cause, and check again.');
  }
  if (lacksImage(probe)) {
    const advice = `Correct the chart's ${imageValue}. For a private registry, put a pull Secret in this namespace and name it in steps.imagePullSecrets.`;
    return fault('ImageUnavailable', sentence(startError || message), advice);
  }
  if (waitsAs(probe, 'QuotaExceeded') || message.startsWith('The cluster refused it')) {
    const advice = "Let the namespace's quota and admission policies admit Sluice's Pods and claims.";
    return fault('PodRefused', message, advice);
  }
  if (timedOutSecs === undefined) {
    return fault(
      'ProbeFailed',
      `The Run ended as ${status?.reason}: ${message}`,
      'Remove that cause, and check again.',
    );
  }
  if (!status?.startedAt || status.reason === 'Paused') {
    return fault(
      'RunNotStarted',
      `The operator did not carry out the Run within ${timedOutSecs} s.${status?.message ? ` ${message}` : ''}`,
      "The operator's log says why. It has to serve this namespace, keep the rights that the chart gives it, and be able to write to MongoDB.",
    );
  }
  if (waitsAs(probe, 'Unschedulable')) {
    const advice = "Add a node with room for a step, or correct the RuntimeClass's scheduling.";
    return fault('Unschedulable', `No node took the Pod within ${timedOutSecs} s: ${message}`, advice);
  }
  const cause = startError || podWarning;
  return fault(
    'TimedOut',
    `The Run did not end within ${timedOutSecs} s.${cause ? ` Its Pod shows: ${sentence(cause)}` : ''}`,
    `If images are slow to pull, raise --timeout. Otherwise check that Pods here can reach the operator on port ${OPERATOR.ports.api}.`,
  );
}
