import type { V1LabelSelector, V1NetworkPolicyPeer, V1NetworkPolicyPort } from '@kubernetes/client-node';

export type Labels = Record<string, string>;
export type Direction = 'Ingress' | 'Egress';

export interface Rule {
  from?: V1NetworkPolicyPeer[];
  to?: V1NetworkPolicyPeer[];
  ports?: V1NetworkPolicyPort[];
}

/** A NetworkPolicy as the API server serves it, which has filled in `policyTypes`. */
export interface Policy {
  metadata: { name: string; namespace: string };
  spec: { podSelector?: V1LabelSelector; policyTypes: string[]; ingress?: Rule[]; egress?: Rule[] };
}

/** A Pod, as far as selectors can tell it from another. */
export interface Member {
  namespace: string;
  namespaceLabels: Labels;
  labels: Labels;
}

export function matches({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector = {}, labels: Labels): boolean {
  const holds = ({ key, operator, values = [] }: (typeof matchExpressions)[number]) => {
    const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
    const isFound = value !== undefined && (['Exists', 'DoesNotExist'].includes(operator) || values.includes(value));
    return isFound === ['In', 'Exists'].includes(operator);
  };
  return Object.entries(matchLabels).every(([key, value]) => labels[key] === value) && matchExpressions.every(holds);
}

/** The policies that isolate a Pod. With none, it is open in that direction; with any, their rules add up. */
export const isolating = <T extends Policy>(
  policies: T[],
  { namespace, labels }: Omit<Member, 'namespaceLabels'>,
  direction: Direction,
): T[] =>
  policies.filter(
    ({ metadata, spec }) =>
      metadata.namespace === namespace && spec.policyTypes.includes(direction) && matches(spec.podSelector, labels),
  );

/** Whether a peer of a policy in `namespace` selects the Pod. An `ipBlock` selects none. */
export function selects(peer: V1NetworkPolicyPeer, namespace: string, pod: Member): boolean {
  const { ipBlock, namespaceSelector, podSelector } = peer;
  const isInScope = namespaceSelector ? matches(namespaceSelector, pod.namespaceLabels) : pod.namespace === namespace;
  return !ipBlock && isInScope && matches(podSelector, pod.labels);
}
