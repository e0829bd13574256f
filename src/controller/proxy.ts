import { BlockList, isIP } from 'node:net';

const LOOPBACK = ['127.0.0.0/8', '::1'];

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function isWithin(address: string, network: string): boolean {
  const [, first = '', bits] = /^([^/]*)(?:\/(\d+))?$/.exec(network) ?? [];
  const most = isIP(first) === 6 ? 128 : 32;
  if (!isIP(first) || Number(bits) > most) return false;
  const list = new BlockList();
  list.addSubnet(first, Number(bits ?? most), familyOf(first));
  return list.check(address, familyOf(address));
}

function matches(host: string, port: string, entry: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, only = port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (only !== port || name === '') return false;
  if (isIP(host)) return isWithin(host, name);
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

/**
 * Whether a no-proxy list spares a URL the proxy, by the rules of Go and so of kubectl. undici's own differ:
 * it knows no networks such as 10.0.0.0/8, and sends loopback to the proxy.
 */
export function isDirect(url: URL, noProxy: string[]): boolean {
  const host = url.hostname.replace(/^\[(.+)\]$/, '$1');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return (
    host === 'localhost' || [...LOOPBACK, ...noProxy].some((entry) => matches(host, port, entry.trim().toLowerCase()))
  );
}

/** The proxy that kubectl would take from these variables. */
export function proxyFromEnvironment(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const read = (name: string) => env[name] || env[name.toLowerCase()] || '';
  const proxy = read(url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  if (!proxy || isDirect(url, read('NO_PROXY').split(','))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
