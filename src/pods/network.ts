import type { V1PodSpec } from '@kubernetes/client-node';
import { ALLOW_LABELS, ALLOW_PROXY } from '../api/allow-list.ts';
import type { Installation } from '../api/installation.ts';
import { LABELS, OPERATOR } from '../api/names.ts';
import type { StepSettings } from '../api/workflow.ts';

function policy(
  namespace: string,
  name: string,
  matchLabels: Record<string, string>,
  rules: { policyTypes: string[]; egress?: object[] },
) {
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata: { name: `sluice-network-${name}`, namespace, labels: { 'app.kubernetes.io/managed-by': 'sluice' } },
    spec: { podSelector: { matchLabels }, ...rules },
  };
}
export type NetworkPolicy = ReturnType<typeof policy>;

/**
 * No step takes connections. An `open` step gets no egress rule: policies add up, so one that allowed
 * everything would let any Pod with this label out of a namespace that its administrator has closed.
 */
export function networkPolicies(namespace: string, installation: Installation): NetworkPolicy[] {
  const operator = {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': installation.namespace } },
    podSelector: { matchLabels: OPERATOR.podLabels },
  };
  const egress = [{ to: [operator], ports: [{ protocol: 'TCP', port: OPERATOR.ports.api }] }];
  return [
    policy(namespace, 'none', { [LABELS.network]: 'none' }, { policyTypes: ['Ingress', 'Egress'], egress }),
    policy(namespace, 'open', { [LABELS.network]: 'open' }, { policyTypes: ['Ingress'] }),
  ];
}

/** It adds to the policy for closed steps. */
export function allowListPolicy(namespace: string, installation: Installation): NetworkPolicy {
  const proxy = {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': installation.namespace } },
    podSelector: { matchLabels: ALLOW_PROXY.podLabels },
  };
  const egress = [{ to: [proxy], ports: [{ protocol: 'TCP', port: ALLOW_PROXY.port }] }];
  return policy(namespace, 'allow', { [LABELS.network]: 'none', ...ALLOW_LABELS }, { policyTypes: ['Egress'], egress });
}

export interface Listener {
  address: string;
  port: number;
}

/** No selector matches the API server, so this names its addresses. It adds to the policy for closed steps. */
export function apiServerPolicy(namespace: string, listeners: Listener[]): NetworkPolicy {
  const egress = listeners.map(({ address, port }) => ({
    to: [{ ipBlock: { cidr: `${address}/${address.includes(':') ? 128 : 32}` } }],
    ports: [{ protocol: 'TCP', port }],
  }));
  const labels = { [LABELS.network]: 'none', [LABELS.apiServer]: 'true' };
  return policy(namespace, 'api-server', labels, { policyTypes: ['Egress'], egress });
}

/**
 * A closed Pod's look-ups would be dropped, and each would hang for half a minute. Nothing listens on its own loopback,
 * so there they fail at once. musl does not notice the refusal, and waits for the timeout.
 */
export const dnsOf = (network?: StepSettings['network']): Pick<V1PodSpec, 'dnsPolicy' | 'dnsConfig'> =>
  network === 'open'
    ? {}
    : { dnsPolicy: 'None', dnsConfig: { nameservers: ['127.0.0.1'], options: [{ name: 'timeout', value: '1' }] } };
