import type { V1ContainerPort, V1NetworkPolicyPeer, V1NetworkPolicyPort } from '@kubernetes/client-node';
import { type Direction, isolating, type Member, type Policy, type Rule, selects } from '../../pods/selectors.ts';
import { isInRange, rangesOf } from './blocks.ts';

/** On a namespace, with the value `ignored`: its policies do nothing, as on a cluster that enforces none. */
export const POLICY_SWITCH = 'sluice.local/network-policies';

export interface Endpoint extends Member {
  address: string;
  ports: V1ContainerPort[];
}

const ANYWHERE = '0.0.0.0/0';
const CHAINS: Record<Direction, string> = { Egress: 'SLUICE-EGRESS', Ingress: 'SLUICE-INGRESS' };

function peerRanges(peers: V1NetworkPolicyPeer[] = [], namespace: string, endpoints: Endpoint[]): string[] {
  if (peers.length === 0) return [ANYWHERE];
  return peers.flatMap((peer) =>
    peer.ipBlock
      ? rangesOf(peer.ipBlock)
      : endpoints.filter((it) => selects(peer, namespace, it)).map(({ address }) => `${address}/32`),
  );
}

/** What follows `-d` in the rules for one port of a range. A name means another port on each Pod that has it. */
function portMatches(range: string, wanted: V1NetworkPolicyPort, endpoints: Endpoint[]): string[] {
  const { protocol = 'TCP', port, endPort } = wanted;
  const over = `-p ${protocol.toLowerCase()}`;
  if (port === undefined) return [`${range} ${over}`];
  if (typeof port === 'number') return [`${range} ${over} --dport ${port}:${endPort ?? port}`];
  return endpoints
    .filter(({ address }) => isInRange(address, range))
    .flatMap(({ address, ports }) =>
      ports
        .filter((it) => it.name === port && (it.protocol ?? 'TCP') === protocol)
        .flatMap(({ containerPort }) => portMatches(`${address}/32`, { protocol, port: containerPort }, [])),
    );
}

function allowedBy(rule: Rule, pod: Endpoint, direction: Direction, endpoints: Endpoint[]): string[] {
  const own = [`${pod.address}/32`];
  const peers = peerRanges(direction === 'Egress' ? rule.to : rule.from, pod.namespace, endpoints);
  const [sources, destinations] = direction === 'Egress' ? [own, peers] : [peers, own];
  const targets = destinations.flatMap((range) =>
    rule.ports?.length ? rule.ports.flatMap((port) => portMatches(range, port, endpoints)) : range,
  );
  return sources.flatMap((source) => targets.map((target) => `-s ${source} -d ${target}`));
}

function chainOf(direction: Direction, policies: Policy[], endpoints: Endpoint[]): string[] {
  const rulesOf = (pod: Endpoint) => {
    const applying = isolating(policies, pod, direction);
    if (applying.length === 0) return [];
    const rules = applying.flatMap(({ spec }) => (direction === 'Egress' ? spec.egress : spec.ingress) ?? []);
    const allowed = new Set(rules.flatMap((rule) => allowedBy(rule, pod, direction, endpoints)));
    const rest = `${direction === 'Egress' ? '-s' : '-d'} ${pod.address}/32 -j DROP`;
    return [...Array.from(allowed, (match) => `${match} -j RETURN`), rest];
  };
  const rules = endpoints.flatMap(rulesOf);
  return rules.map((rule) => `-A ${CHAINS[direction]} ${rule}`);
}

/**
 * For `iptables-restore --noflush`. The mangle table sees a packet after a Service's address has become a Pod's, and
 * before the rules of kube-proxy and of the way out, which accept. What the node itself sends is never filtered.
 */
export function firewallOf(policies: Policy[], endpoints: Endpoint[]): string {
  const hook = (name: string, ...chains: string[]) => [
    `-F ${name}`,
    `-A ${name} -m conntrack --ctstate ESTABLISHED,RELATED -j RETURN`,
    ...chains.map((chain) => `-A ${name} -j ${chain}`),
  ];
  return [
    '*mangle',
    ...Object.values(CHAINS).map((chain) => `:${chain} - [0:0]`),
    ...hook('INPUT', CHAINS.Egress),
    ...hook('FORWARD', CHAINS.Egress, CHAINS.Ingress),
    ...chainOf('Egress', policies, endpoints),
    ...chainOf('Ingress', policies, endpoints),
    'COMMIT\n',
  ].join('\n');
}
