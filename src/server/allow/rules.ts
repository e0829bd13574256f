import { BlockList, isIP } from 'node:net';
import type { AddressRules } from '../../api/allow-list.ts';
import type { Target } from '../../protocol/connections.ts';

const DEFAULT_PORTS = [443, 80];

/** The proxy's own Pod and its node's services, such as a cloud's credentials. No name opens these: only a CIDR does. */
const LOCAL = [
  ...['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16', '::/96', 'fe80::/10'],
  // Where Alibaba's, Azure's, AWS's and Google's machines find their metadata outside link-local addresses.
  ...['100.100.100.200/32', '168.63.129.16/32', 'fd00:ec2::/32', 'fd20:ce::/32'],
];

const PRIVATE = [
  ...['10.0.0.0/8', '100.64.0.0/10', '172.16.0.0/12', '192.0.0.0/24', '192.168.0.0/16', '198.18.0.0/15', '224.0.0.0/3'],
  ...['64:ff9b:1::/48', '100::/64', '2001::/32', '2002::/16', 'fc00::/7', 'fec0::/10', 'ff00::/8'],
  // Public by its number, but GKE's default range of Services.
  '34.118.224.0/20',
];

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** An IPv4 range covers its addresses in their IPv6 forms too: mapped, which Node sees to, and translated by NAT64. */
function within(ranges: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const [first = '', bits] of ranges.map((range) => range.split('/'))) {
    list.addSubnet(first, Number(bits), familyOf(first));
    if (isIP(first) === 4) list.addSubnet(`64:ff9b::${first}`, 96 + Number(bits), 'ipv6');
  }
  return (address) => list.check(address, familyOf(address));
}

function isNamed(host: string, pattern: string): boolean {
  const name = pattern.toLowerCase();
  return name.startsWith('*.') ? !isIP(host) && host.endsWith(name.slice(1)) : host === name;
}

export const isListed = ({ host, port }: Target, allow: string[]): boolean =>
  allow.some((entry) => {
    const [name = '', only] = entry.split(':');
    return isNamed(host, name) && (only ? [Number(only)] : DEFAULT_PORTS).includes(port);
  });

/** The ranges around addresses that are known to be in the cluster, for one whose addresses are public. */
export const rangesAround = (addresses: string[]): string[] =>
  addresses.filter(isIP).map((address) => `${address}/${isIP(address) === 6 ? 56 : 16}`);

/** Whether the proxy may connect to an address that a host's name has. */
export type AddressCheck = (host: string, address: string) => boolean;

export function addressCheck({ privateTargets, clusterRanges }: AddressRules): AddressCheck {
  const isGranted = within(privateTargets.filter((entry) => entry.includes('/')));
  const [isLocal, isPrivate] = [within(LOCAL), within([...PRIVATE, ...clusterRanges])];
  return (host, address) => {
    if (!isIP(address)) return false;
    if (isGranted(address)) return true;
    return !isLocal(address) && (!isPrivate(address) || privateTargets.some((entry) => isNamed(host, entry)));
  };
}
