import type { V1Pod } from '@kubernetes/client-node';
import type { Labels } from '../../pods/selectors.ts';
import type { Endpoint } from './rules.ts';

export type Pod = V1Pod & { metadata: { uid: string; namespace: string } };

/** The Pods of other nodes, by the address in their status. One that has ended may have passed its address on. */
function remotePods(pods: Pod[], local: ReadonlyMap<string, Pod>): Array<[string, Pod]> {
  return pods.flatMap((pod) => {
    const { podIP, phase = '' } = pod.status ?? {};
    const holdsIt = podIP && !pod.spec?.hostNetwork && !['Succeeded', 'Failed'].includes(phase) && !local.has(podIP);
    return holdsIt ? [[podIP, pod]] : [];
  });
}

/** `local` are this node's Pods by address. The order is fixed, so that the same Pods give the same rules. */
export function endpointsOf(
  pods: Pod[],
  local: ReadonlyMap<string, Pod>,
  labelsOf: (namespace: string) => Labels,
): Endpoint[] {
  return [...new Map([...local, ...remotePods(pods, local)])]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([address, { metadata, spec }]) => ({
      address,
      namespace: metadata.namespace,
      namespaceLabels: labelsOf(metadata.namespace),
      labels: metadata.labels ?? {},
      ports: [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])].flatMap(({ ports = [] }) => ports),
      isLocal: local.has(address),
    }));
}
