import { ALLOW_PROXY, hasLabels } from '../../api/allow-list.ts';
import { DEFAULT_NAMESPACE, LABELS, OPERATOR } from '../../api/names.ts';
import { nodeIp } from '../node/addresses.ts';

/** slirp4netns makes this network, and turns what is sent to it into connections of the host's. */
export const outside = { device: 'tap0', range: '10.89.0.0/24', host: '10.89.0.2', nameserver: '10.89.0.3:53' };

/** Of the second DNS server, which also knows outside names. Look-ups would carry data out of any other Pod. */
export const openDnsPort = 5353;

/** Cloud machines serve their credentials here. */
const linkLocal = '169.254.0.0/16';

export interface Egress {
  /** Ports of the host's loopback that are reachable too. */
  hostPorts: number[];
  /** `ADDRESS:PORT`, as seen from the cluster. */
  nameserver: string;
}

export interface PodFacts {
  metadata: { uid: string; namespace: string; labels?: Record<string, string> };
}

export function mayLeave({ metadata: { namespace, labels = {} } }: PodFacts): boolean {
  const isSluices = [OPERATOR, ALLOW_PROXY].some(({ podLabels }) => hasLabels(labels, podLabels));
  return (isSluices && namespace === DEFAULT_NAMESPACE) || labels[LABELS.network] === 'open';
}

/** Each built-in chain hands over to one of ours, which can then be replaced as a whole. */
export const hooks = [
  ['filter', 'INPUT'],
  ['filter', 'FORWARD'],
  ['filter', 'OUTPUT'],
  ['nat', 'PREROUTING'],
  ['nat', 'POSTROUTING'],
] as const;

export const ours = (chain: string) => `SLUICE-${chain}`;

type Rules = Partial<Record<(typeof hooks)[number][1], string[]>>;

function rulesOf({ hostPorts, nameserver }: Egress, addresses: string[]): Rules {
  const out = `-o ${outside.device}`;
  const [dnsAddress, dnsPort] = nameserver.split(':');
  const both = (rule: string) => ['udp', 'tcp'].map((protocol) => `-p ${protocol} ${rule}`);
  const each = (...rules: string[]) => addresses.flatMap((address) => rules.map((rule) => `-s ${address} ${rule}`));
  return {
    INPUT: each(...both(`--dport ${openDnsPort} -j ACCEPT`)),
    FORWARD: [
      ...each(...hostPorts.map((port) => `${out} -d ${outside.host} -p tcp --dport ${port} -j ACCEPT`)),
      ...[outside.range, linkLocal].map((range) => `${out} -d ${range} -j REJECT`),
      ...each(`${out} -j ACCEPT`),
      `${out} -j REJECT`,
    ],
    OUTPUT: [...both(`${out} -d ${dnsAddress} --dport ${dnsPort} -j ACCEPT`), `${out} -j REJECT`],
    PREROUTING: each(...both(`-d ${nodeIp} --dport 53 -j DNAT --to-destination ${nodeIp}:${openDnsPort}`)),
    POSTROUTING: [`${out} -j MASQUERADE`],
  };
}

/** For `iptables-restore --noflush`. Without `egress` it empties our chains. */
export function firewallOf(egress?: Egress, addresses: string[] = []): string {
  const rules = egress ? rulesOf(egress, addresses) : {};
  const table = (name: string) => {
    const chains = hooks.filter(([table]) => table === name).map(([, chain]) => chain);
    const lines = chains.flatMap((chain) => (rules[chain] ?? []).map((rule) => `-A ${ours(chain)} ${rule}`));
    return [`*${name}`, ...chains.map((chain) => `:${ours(chain)} - [0:0]`), ...lines, 'COMMIT\n'].join('\n');
  };
  return table('filter') + table('nat');
}

export const corefileOf = ({ nameserver }: Egress) => `cluster.local:${openDnsPort} {
  bind ${nodeIp}
  forward . ${nodeIp}
}
.:${openDnsPort} {
  bind ${nodeIp}
  errors
  forward . ${nameserver}
}
`;
