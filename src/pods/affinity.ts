import type { V1Affinity, V1NodeAffinity, V1Volume } from '@kubernetes/client-node';
import { GROUP } from '../api/names.ts';
import type { Pinned, RunIdentity } from '../api/pinned.ts';
import { settingsOf } from '../api/workflow.ts';
import { claimVolumes } from './mounts.ts';
import { digest, workspaceOf } from './names.ts';

const labelOf = (claim: string) => ({ [`claim.${GROUP}/${digest(claim)}`]: 'shared' });

const besideUsersOf = (claim: string) => ({
  labelSelector: { matchLabels: labelOf(claim) },
  topologyKey: 'kubernetes.io/hostname',
});

export const hasSingleNodeWorkspace = ({ workflow: { workspace } }: Pinned): boolean =>
  workspace !== undefined && !workspace.accessModes?.includes('ReadWriteMany');

function singleNodeWorkspace(run: RunIdentity, pinned: Pinned): string[] {
  const claim = workspaceOf(run, pinned);
  return claim && hasSingleNodeWorkspace(pinned) ? [claim] : [];
}

/** Whichever Pod is scheduled first decides where the workspace is made, so each prefers the nodes that others need. */
function nodesOfAllSteps({ workflow }: Pinned): V1NodeAffinity | undefined {
  const wanted = [...workflow.steps, ...(workflow.tools ?? [])].flatMap((step) =>
    Object.entries(settingsOf(workflow, step).nodeSelector ?? {}),
  );
  const distinct = new Map(wanted.map(([key, value]) => [`${key}=${value}`, { key, operator: 'In', values: [value] }]));
  const preferred = [...distinct.values()].map((term) => ({ weight: 100, preference: { matchExpressions: [term] } }));
  return preferred.length > 0 ? { preferredDuringSchedulingIgnoredDuringExecution: preferred } : undefined;
}

/**
 * Keeps Pods that share a single-node claim on one node. The scheduler only counts Pods that match every
 * required term, and lets a Pod go anywhere if there is none. So all of a Run's Pods get the same terms;
 * the workspace, which no other Run has, is a term only when it is the sole one; and Runs that share just
 * some of their claims are drawn together by preference.
 */
export function colocation(
  run: RunIdentity,
  pinned: Pinned,
  mounted: string[],
): { labels: Record<string, string>; affinity?: V1Affinity } {
  const workspace = singleNodeWorkspace(run, pinned);
  const { singleNodeClaims } = pinned;
  if (![...workspace, ...singleNodeClaims].some((claim) => mounted.includes(claim))) return { labels: {} };
  const claims = singleNodeClaims.length > 0 ? singleNodeClaims : workspace;
  const terms = claims.map(besideUsersOf);
  const preferred = terms.map((podAffinityTerm) => ({ weight: 100, podAffinityTerm }));
  return {
    labels: Object.assign({}, ...claims.map(labelOf)),
    affinity: {
      nodeAffinity: workspace.length > 0 ? nodesOfAllSteps(pinned) : undefined,
      podAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: terms,
        preferredDuringSchedulingIgnoredDuringExecution: terms.length > 1 ? preferred : undefined,
      },
    },
  };
}

/**
 * The Run's claims that a Pod with the workspace does not mount. A workspace is made where its first Pod goes, which
 * must be where later steps can mount theirs. The scheduler heeds every volume of a Pod, and the step sees none of
 * these. A claim that admits only one Pod would keep the others waiting, so then only the first Pod lists them.
 */
export function placementVolumes(run: RunIdentity, pinned: Pinned, mounted: string[], isFirst = false): V1Volume[] {
  const { singleNodeClaims, directories, store, hasSinglePodClaim } = pinned;
  const hasWorkspace = singleNodeWorkspace(run, pinned).some((claim) => mounted.includes(claim));
  if (!hasWorkspace || (hasSinglePodClaim && !isFirst)) return [];
  const claims = [
    ...singleNodeClaims,
    ...Object.values(directories).map(({ claim }) => claim),
    ...(store ? [store.claim] : []),
  ];
  return claimVolumes(claims.flatMap((claim) => (mounted.includes(claim) ? [] : { claim, path: '', readOnly: true })));
}
