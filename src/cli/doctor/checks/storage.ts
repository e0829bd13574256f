import type { V1StorageClass } from '@kubernetes/client-node';
import { fault, kubectl, ok, sentence, type Target, type Verdict } from '../finding.ts';
import { hasSucceeded, messageIn, type Probe, waitsAs } from '../probes.ts';
import { known, type Surroundings } from '../surroundings.ts';
import { judgeFailure } from './start.ts';

const DEFAULT = 'storageclass.kubernetes.io/is-default-class';
const BETA_DEFAULT = 'storageclass.beta.kubernetes.io/is-default-class';

const marksOf = ({ metadata }: V1StorageClass) =>
  [DEFAULT, BETA_DEFAULT].filter((key) => metadata?.annotations?.[key] === 'true');

const nameOf = ({ metadata }: V1StorageClass) => metadata?.name ?? '';

/** Without a default class a claim can still bind to a volume made by hand, so only a Pod that waits shows the fault. */
export const lacksDefaultClass = (probe: Probe, { storageClasses }: Surroundings): boolean =>
  waitsAs(probe, 'VolumeUnavailable') && known(storageClasses)?.flatMap(marksOf).length === 0;

/** Makes another class the default, if there is one that provisions volumes. */
function toAnotherClass(classes: V1StorageClass[], target: Target): string[] {
  const other = classes.find((it) => marksOf(it).length === 0 && it.provisioner !== 'kubernetes.io/no-provisioner');
  if (!other) return [];
  const mark = (it: V1StorageClass, change: string) =>
    kubectl(target, 'annotate', 'storageclass', nameOf(it), change, '--overwrite');
  return [...classes.flatMap((it) => marksOf(it).map((key) => mark(it, `${key}-`))), mark(other, `${DEFAULT}=true`)];
}

export function judgeStorage(probe: Probe, around: Surroundings, target: Target): Verdict {
  if (hasSucceeded(probe)) return ok('A workspace was bound, written and read.');
  const classes = known(around.storageClasses) ?? [];
  const commands = toAnotherClass(classes, target);
  if (lacksDefaultClass(probe, around)) {
    const advice = `${commands.length > 0 ? 'Make a' : 'Install a storage driver, and make its'} class the default.`;
    return fault('NoDefaultClass', 'The cluster has no default StorageClass, so no workspace binds.', advice, commands);
  }
  const defaults = classes.filter((it) => marksOf(it).length > 0).map(nameOf);
  const subject = `A workspace of the default StorageClass${defaults.length > 0 ? ` (${defaults.join(', ')})` : ''}`;
  const orElse = commands.length > 0 ? ', or make another class the default.' : '.';
  if (probe.status?.reason === 'StepFailed') {
    const advice = `Have its driver apply a Pod's fsGroup or make volumes writable for all${orElse}`;
    return fault('WorkspaceNotWritable', `${subject} is not writable for the step's user.`, advice, commands);
  }
  // The sandbox's probe has started, and this one differs from it only by the volume.
  const isWaiting = probe.timedOutSecs !== undefined && probe.status?.steps?.[0]?.phase !== 'Running';
  if (!isWaiting || waitsAs(probe, 'QuotaExceeded') || !probe.status?.startedAt) return judgeFailure(probe, 'image');
  const cause = probe.claimWarning ?? probe.podWarning ?? messageIn(probe);
  return fault(
    'WorkspaceNotBound',
    `${subject} was not ready within ${probe.timedOutSecs} s: ${sentence(cause)}`,
    `Check that such a class exists and that its driver runs${orElse}`,
    commands,
  );
}
