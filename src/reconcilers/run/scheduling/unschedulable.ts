import type { Task } from '../../../engine/state.ts';
import { imposed, type Result } from '../../../protocol/result.ts';
import type { Observation, SeenPod } from '../observation/index.ts';

const VOLUME_UNAVAILABLE = 'VolumeUnavailable';

/** The scheduler's words for a node that will have room when other Pods have ended. */
const BUSY =
  /Insufficient|Too many pods|max volume count|enough free storage|ReadWriteOncePod|match pod (anti-)?affinity|free ports/;
/** Its words for a volume that is elsewhere, in older and newer versions. */
const ELSEWHERE =
  /volume node affinity conflict|PersistentVolume's node affinity|no available volume zone|\[VolumeBinding\]/;
/** Its words for a claim that is gone, or that has no volume. */
const MISSING =
  /persistentvolume(claim)? "[^"]*" (not found|is being deleted)|unbound immediate|persistent volumes to bind|non-existent (pv|persistentvolume)|binding volumes:/;

/** Any other wait may last: a full cluster empties, and an autoscaler may yet bring a node that a selector asks for. */
const lacksVolume = (message: string) => (ELSEWHERE.test(message) || MISSING.test(message)) && !BUSY.test(message);

const WHEN_ELSEWHERE =
  'No node that may run the step can mount all of its volumes. ' +
  "If a volume's node is lost, its files are out of reach until that node is back; a new Run gets a new workspace. " +
  "Otherwise make the steps' nodeSelectors agree with where the claims are, and give the workspace a StorageClass with " +
  '`volumeBindingMode: WaitForFirstConsumer`, or the access mode ReadWriteMany.';
const WHEN_MISSING = 'One of its claims is gone or has no volume; `kubectl describe pvc` says why.';

/** The reason and the message of the wait for a node. */
export function unscheduledWait({ message }: SeenPod): [string, string] {
  if (!message || !lacksVolume(message)) return ['Unschedulable', message ?? 'No node has taken the Pod yet.'];
  return [
    VOLUME_UNAVAILABLE,
    `${ELSEWHERE.test(message) ? WHEN_ELSEWHERE : WHEN_MISSING} The scheduler says: ${message}`,
  ];
}

/** The end of an attempt whose volumes have been out of reach for the whole start deadline. */
export function volumeFailure(
  { waiting, waitingSince = Infinity }: Task,
  pod: SeenPod,
  { now, listeningSince, settings: { startDeadlineSecs } }: Observation,
): Result | undefined {
  if (pod.state !== 'Unscheduled' || waiting?.reason !== VOLUME_UNAVAILABLE) return undefined;
  const [reason, message] = unscheduledWait(pod);
  const isDue =
    reason === VOLUME_UNAVAILABLE && now >= Math.max(waitingSince, listeningSince) + startDeadlineSecs * 1000;
  return isDue ? imposed('StartFailed', `The Pod found no node in ${startDeadlineSecs} s. ${message}`) : undefined;
}
