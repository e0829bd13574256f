import { OPERATOR } from '../../../api/names.ts';
import { BUNDLED } from '../../../record/bundled.ts';
import { fault, forbidden, kubectlAtHome, ok, sentence, skipped, type Target, type Verdict } from '../finding.ts';
import { type Answer, known, type Surroundings } from '../surroundings.ts';
import { reapply, troubleAmong } from './installation.ts';

/** What the bundled database's own objects show to be wrong. That needs no operator. */
export function judgeBundled(around: Surroundings, target: Target): Verdict | undefined {
  const { spec, status } = known(around.mongodb) ?? {};
  if (spec?.replicas === 0) {
    const scale = kubectlAtHome(target, 'scale', `statefulset/${BUNDLED.name}`, '--replicas=1');
    return fault('MongodbStopped', 'MongoDB is scaled to 0.', 'Scale it up.', [scale]);
  }
  const trouble = spec && !status?.readyReplicas && troubleAmong(around.pods, spec.selector.matchLabels);
  if (!trouble) return undefined;
  return fault(
    'MongodbNotReady',
    `MongoDB is not ready.${trouble}`,
    "If it is not just starting, correct the chart's mongodb values; its claim needs a StorageClass. If the StatefulSet was edited, apply the chart again.",
    reapply(around, target),
  );
}

/** `answer` is to a reading of the namespace's records. */
export function judgeRecord(answer: Answer, around: Surroundings, target: Target): Verdict {
  if (answer.isAccepted) return ok('The operator reads the record, and serves it to you.');
  const { code, message } = answer;
  if (code === 403 || message.includes('does not let you read records')) {
    return forbidden(`read the records of the namespace "${target.namespace}", or Sluice is elsewhere`);
  }
  if (/failed calling webhook|is not registered yet|is not installed/.test(message)) return skipped('Blocked', message);
  const cause = /The record cannot be read: (.*)/s.exec(message)?.[1];
  if (cause === undefined) {
    return fault(
      'RecordsUnreachable',
      `The API server cannot fetch records from the operator. ${sentence(message)}`,
      `Let the control plane reach the operator's Pods on port ${OPERATOR.ports.api}. If the Service "${OPERATOR.service}" was changed, apply the chart again.`,
      reapply(around, target),
    );
  }
  const problem = `The operator cannot use MongoDB: ${sentence(cause)}`;
  const advice =
    "Check that MongoDB runs and has a primary. If it is your own, the chart's mongodb.existingSecret needs its URI, with a user that has readWrite. After a change of the URI or password, restart the operator and the bundled MongoDB.";
  return fault('MongodbUnavailable', problem, advice);
}
