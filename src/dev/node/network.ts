import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  addressOf,
  allAddresses,
  anyLink,
  anyPodDevice,
  apiPort,
  type NodeAddress,
  podRange,
  registryPort,
  serviceRange,
} from './addresses.ts';

const first = addressOf(1);
const noIpv6 = '/proc/sys/net/ipv6/conf/default/disable_ipv6';
const kubeletPort = 10250;
/** Holds the node's address. It is a bridge with no ports, since not every kernel has dummy devices. */
const ownDevice = 'node0';

/** Pods may call the API server and DNS, and answer a node. Nodes may also pull images and call kubelets. */
function firewall(): string {
  const betweenNodes = allAddresses.flatMap(({ ip }) =>
    [registryPort, kubeletPort].map((port) => `-i ${anyLink} -s ${ip} -p tcp --dport ${port} -j ACCEPT`),
  );
  const forAll = [anyPodDevice, anyLink].flatMap((device) =>
    [
      '-m conntrack --ctstate ESTABLISHED,RELATED -j ACCEPT',
      `-p tcp --dport ${apiPort} -j ACCEPT`,
      '-p tcp --dport 53 -j ACCEPT',
      '-p udp --dport 53 -j ACCEPT',
      '-p tcp -j REJECT --reject-with tcp-reset',
      '-j DROP',
    ].map((rule) => `-i ${device} ${rule}`),
  );
  return ['*filter', ...[...betweenNodes, ...forAll].map((rule) => `-A INPUT ${rule}`), 'COMMIT\n'].join('\n');
}

/** Sets up the network namespace that this process is in. */
export function makeNetwork({ number, name, ip, range }: NodeAddress): void {
  writeFileSync('/proc/sys/kernel/hostname', name);
  writeFileSync('/proc/sys/net/ipv4/ip_forward', '1');
  // Pods would otherwise reach the node at a link-local address, past the firewall.
  if (existsSync(noIpv6)) writeFileSync(noIpv6, '1');
  const commands = [
    'link set lo up',
    `link add ${ownDevice} type bridge`,
    `address add ${ip}/32 dev ${ownDevice}`,
    `link set ${ownDevice} up`,
    `route add ${serviceRange} dev ${ownDevice}`,
    // What is sent to a Pod that has gone must not follow the default route.
    `route add blackhole ${number === 1 ? podRange : range}`,
  ];
  execFileSync('ip', ['-batch', '-'], { input: commands.join('\n') });
  execFileSync('iptables-restore', { input: firewall() });
}

/** Joins a further node to the first. `pids` hold their network namespaces, and `bin` has the cluster's tools. */
export function linkToFirst(node: NodeAddress, pids: { first: number; node: number }, bin: string): void {
  const ip = (pid: number, commands: string[]) =>
    execFileSync('nsenter', [`--net=/proc/${pid}/ns/net`, join(bin, 'ip'), '-batch', '-'], {
      input: commands.join('\n'),
      stdio: 'pipe',
    });
  const end = (own: NodeAddress, other: NodeAddress, range: string) => [
    `address add ${own.ip} peer ${other.ip} dev ${other.link}`,
    `link set ${other.link} up`,
    `route add ${range} via ${other.ip}`,
  ];
  // The kernel takes its time to remove the link of a node that has stopped.
  if (ip(pids.first, ['link show']).includes(` ${node.link}@`)) ip(pids.first, [`link delete ${node.link}`]);
  const pair = `link add ${node.link} type veth peer name ${first.link} netns ${pids.node}`;
  ip(pids.first, [pair, ...end(first, node, node.range)]);
  ip(pids.node, end(node, first, 'default'));
}
