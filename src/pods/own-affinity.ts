import type { V1Affinity } from '@kubernetes/client-node';
import type { Affinity } from '../api/placement.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

/**
 * Adds the terms that keep a Run's Pods together to a step's own affinity. No Pod would match both those and the Pods
 * that the step requires, so beside such a requirement they are only preferred.
 */
export function withOwnAffinity(together: V1Affinity | undefined, own: Affinity | undefined): V1Affinity | undefined {
  if (!together || !own) return together ?? own;
  const terms = together.podAffinity?.[REQUIRED] ?? [];
  const required = own.podAffinity?.[REQUIRED];
  const nodes = [...(own.nodeAffinity?.[PREFERRED] ?? []), ...(together.nodeAffinity?.[PREFERRED] ?? [])];
  return {
    ...own,
    ...(nodes.length > 0 && { nodeAffinity: { ...own.nodeAffinity, [PREFERRED]: nodes } }),
    podAffinity: {
      [REQUIRED]: required?.length ? required : terms,
      [PREFERRED]: [
        ...(own.podAffinity?.[PREFERRED] ?? []),
        ...terms.map((podAffinityTerm) => ({ weight: 100, podAffinityTerm })),
      ],
    },
  };
}
