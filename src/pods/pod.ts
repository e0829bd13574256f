import type { V1PodSpec } from '@kubernetes/client-node';
import { networkLabels } from '../api/allow-list.ts';
import { DEFAULT_GRACE_SECS } from '../api/fields.ts';
import { LABELS, LEASE_FINALIZER } from '../api/names.ts';
import { REPORT_SECS } from '../protocol/runner.ts';
import { STEP_USER as USER } from '../protocol/user.ts';
import { colocation, placementVolumes } from './affinity.ts';
import { type Channel, containersOf } from './containers.ts';
import { withMarks } from './metadata.ts';
import { labelValue, ownedBy } from './names.ts';
import { dnsOf } from './network.ts';
import { withOwnAffinity } from './own-affinity.ts';
import { type Purpose, podContentsOf } from './roles.ts';
import { withUser } from './root.ts';
import { accountLabels, withServiceAccount } from './service-account.ts';
import { withServices } from './services.ts';

export type { Channel };

export interface StepPodInput extends Purpose {
  name: string;
  channel: Channel;
  /** Whether the Run has made no Pod yet that mounts its workspace. */
  isFirst?: boolean;
}

/** Nothing in it depends on the visit, so it can start before its step is due. */
export function stepPod(input: StepPodInput) {
  const { run, pinned, step, role, name, installation, channel } = input;
  const { settings, mounts, isUnderLease } = podContentsOf(input);
  const claims = mounts.map(({ claim }) => claim);
  const { labels, affinity } = colocation(run, pinned, claims);
  const { volumes, ...containers } = containersOf(settings, mounts, installation, channel);
  const pullSecrets = [
    ...installation.steps.imagePullSecrets,
    ...(settings.imagePullSecrets ?? []).map((it) => it.name),
  ];
  const spec: V1PodSpec = {
    restartPolicy: 'Never',
    terminationGracePeriodSeconds: (settings.graceSecs ?? DEFAULT_GRACE_SECS) + REPORT_SECS,
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    ...dnsOf(settings.network),
    runtimeClassName: settings.runtimeClass ?? (installation.steps.runtimeClass || undefined),
    imagePullSecrets: [...new Set(pullSecrets)].map((secret) => ({ name: secret })),
    priorityClassName: settings.priorityClassName,
    securityContext: {
      runAsNonRoot: true,
      ...(installation.fixedIds && { runAsUser: USER, runAsGroup: USER, fsGroup: USER }),
      fsGroupChangePolicy: 'OnRootMismatch',
      seccompProfile: { type: 'RuntimeDefault' },
    },
    nodeSelector: settings.nodeSelector,
    tolerations: settings.tolerations,
    affinity: withOwnAffinity(affinity, settings.affinity),
    ...containers,
    containers: withUser(containers.containers, settings, mounts, installation),
    volumes: [...volumes, ...placementVolumes(run, pinned, claims, input.isFirst)],
  };
  const metadata = ownedBy(run, name, {
    [LABELS.step]: step,
    ...networkLabels(settings.network),
    ...(role && { [LABELS.role]: labelValue(role) }),
    ...accountLabels(settings),
    ...labels,
  });
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      ...withMarks(metadata, settings, installation),
      ...(isUnderLease && { finalizers: [LEASE_FINALIZER] }),
    },
    spec: withServices(withServiceAccount(spec, settings), settings, installation),
  };
}
