import { isDeepStrictEqual } from 'node:util';
import type { V1NetworkPolicyPeer } from '@kubernetes/client-node';
import { ALLOW_LABELS, hasLabels } from '../../../api/allow-list.ts';
import type { Installation } from '../../../api/installation.ts';
import { LABELS, OPERATOR } from '../../../api/names.ts';
import { allowListPolicy, apiServerPolicy, type Listener, networkPolicies } from '../../../pods/network.ts';
import { isolating, type Labels, type Policy, type Rule } from '../../../pods/selectors.ts';

/** Why a closed Pod is offered no command. */
export interface Hold {
  message: string;
  /** Waiting will not mend it. */
  isFinal: boolean;
}

export interface Subject {
  namespace: string;
  labels: Labels;
}

const operatorIn = ({ namespace }: Installation): Subject => ({ namespace, labels: OPERATOR.podLabels });

/** Whether a policy has a say in what the Pod's probe finds. */
export const bearsOn = (policy: Policy, pod: Subject, installation: Installation): boolean =>
  isolating([policy], pod, 'Egress').length + isolating([policy], operatorIn(installation), 'Ingress').length > 0;

/** Whether a peer asks for all the labels that the other does. Sluice's own peers select by nothing else. */
function isNarrower(peer: V1NetworkPolicyPeer, than: V1NetworkPolicyPeer): boolean {
  if (peer.ipBlock || than.ipBlock) return isDeepStrictEqual(peer, than);
  return (['namespaceSelector', 'podSelector'] as const).every((selector) =>
    Object.entries(than[selector]?.matchLabels ?? {}).every(([key, it]) => peer[selector]?.matchLabels?.[key] === it),
  );
}

function isWithin({ to = [], ports = [] }: Rule, allowed: Rule[]): boolean {
  const isAllowed = (peer: V1NetworkPolicyPeer, port: object) =>
    allowed.some(
      (rule) => rule.to?.some((it) => isNarrower(peer, it)) && rule.ports?.some((it) => isDeepStrictEqual(it, port)),
    );
  return to.length > 0 && ports.length > 0 && to.every((peer) => ports.every((port) => isAllowed(peer, port)));
}

function admits({ ports = [] }: Rule, name: keyof typeof OPERATOR.ports): boolean {
  const number = OPERATOR.ports[name];
  const covers = ({ protocol = 'TCP', port, endPort }: (typeof ports)[number]) =>
    protocol === 'TCP' &&
    (typeof port === 'number' ? port <= number && number <= (endPort ?? port) : (port ?? name) === name);
  return ports.length === 0 || ports.some(covers);
}

/** A policy of the operator's that lets a runner in, but would drop its probe whatever the runner's own policy does. */
function hidingProbePort(policies: Policy[], installation: Installation): Policy | undefined {
  const guarding = isolating(policies, operatorIn(installation), 'Ingress');
  const probing = guarding.flatMap(({ spec }) => spec.ingress ?? []).filter((rule) => admits(rule, 'probe'));
  const mayProbe = (peer?: V1NetworkPolicyPeer) =>
    probing.some(
      ({ from = [] }) =>
        from.length === 0 ||
        from.some((it) => [peer, { namespaceSelector: {} }].some((one) => isDeepStrictEqual(it, one))),
    );
  const hides = (rule: Rule) => admits(rule, 'api') && !(rule.from?.length ? rule.from.every(mayProbe) : mayProbe());
  return guarding.find(({ spec }) => spec.ingress?.some(hides));
}

/** The policies that Sluice keeps in a namespace for such Pods. */
export function wantedFor(namespace: string, pods: Labels[], installation: Installation, apiServer: Listener[]) {
  const callsApi = apiServer.length > 0 && pods.some((labels) => labels[LABELS.apiServer]);
  const hasList = pods.some((labels) => hasLabels(labels, ALLOW_LABELS));
  return [
    ...networkPolicies(namespace, installation),
    ...(hasList ? [allowListPolicy(namespace, installation)] : []),
    ...(callsApi ? [apiServerPolicy(namespace, apiServer)] : []),
  ];
}

/** The `wanted` policies that are missing from `policies`, or were changed. */
export const damaged = <T extends Policy>(policies: Policy[], wanted: T[]): T[] =>
  wanted.filter(
    ({ metadata: { name, namespace }, spec }) =>
      !policies.some(
        (it) => it.metadata.name === name && it.metadata.namespace === namespace && isDeepStrictEqual(it.spec, spec),
      ),
  );

/** What is wrong with the policies as they are written, which a probe of one port cannot show. */
export function faultOf(
  policies: Policy[],
  pod: Subject,
  installation: Installation,
  apiServer: Listener[] = [],
): Hold | undefined {
  if (pod.labels[LABELS.apiServer] && apiServer.length === 0) {
    const message =
      'Sluice cannot let this step reach the API server, because it has not found the Service and the EndpointSlice default/kubernetes. Give the step `network: open`.';
    return { message, isFinal: false };
  }
  const own = isolating<Policy>(wantedFor(pod.namespace, [pod.labels], installation, apiServer), pod, 'Egress');
  if (own.length === 0) {
    const message = `Something has changed the Pod's label ${LABELS.network}, so Sluice's NetworkPolicy does not select it. Make your admission webhooks leave that label alone.`;
    return { message, isFinal: true };
  }
  const [lost] = damaged(policies, own);
  if (lost) {
    const message = `The NetworkPolicy ${lost.metadata.name} was deleted or changed, and Sluice has not been able to restore it. Make whatever changes it leave it alone.`;
    return { message, isFinal: false };
  }
  const allowed = own.flatMap(({ spec }) => spec.egress ?? []);
  const wider = isolating(policies, pod, 'Egress').find(({ spec }) =>
    spec.egress?.some((it) => !isWithin(it, allowed)),
  );
  if (wider) {
    const message = `The NetworkPolicy ${wider.metadata.name} would let this closed step out, because policies add up. Add {key: ${LABELS.network}, operator: NotIn, values: [${pod.labels[LABELS.network]}]} to its podSelector's matchExpressions, or give the step \`network: open\` if it may use the network.`;
    return { message, isFinal: true };
  }
  const hiding = hidingProbePort(policies, installation);
  if (!hiding) return undefined;
  const { api, probe } = OPERATOR.ports;
  const message = `Sluice cannot tell whether this step's network is closed, because the NetworkPolicy ${installation.namespace}/${hiding.metadata.name} blocks the operator's probe port. Have it allow TCP port ${probe} wherever it allows ${api}.`;
  return { message, isFinal: true };
}
