import { BlockList } from 'node:net';

function isIn(address, range) {
  const [list, [network, length]] = [new BlockList(), range.split('/')];
  list.addSubnet(network, Number(length));
  return list.check(address);
}

const MATCHES = {
  '-s': (range, { from }) => isIn(from, range),
  '-d': (range, { to }) => isIn(to, range),
  '-p': (name, { protocol = 'TCP' }) => name === protocol.toLowerCase(),
  '--dport': (range, { port }) => Number(range.split(':')[0]) <= port && port <= Number(range.split(':')[1]),
  '-m': () => true,
  '--ctstate': () => false,
};

/** Whether the first packet of a connection gets through a chain, read as iptables reads it. */
export function passes(firewall, packet, chain = 'FORWARD') {
  for (const line of firewall.split('\n').filter((it) => it.startsWith(`-A ${chain} `))) {
    const { '-A': _, '-j': target, ...options } = Object.fromEntries(line.match(/\S+ \S+/g).map((it) => it.split(' ')));
    if (!Object.entries(options).every(([option, value]) => MATCHES[option](value, packet))) continue;
    if (target === 'RETURN') return true;
    if (target === 'DROP' || !passes(firewall, packet, target)) return false;
  }
  return true;
}
