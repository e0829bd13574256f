import type { LookupAddress } from 'node:dns';
import { createServer, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { type Refusal, refusalText, type Target } from '../../protocol/connections.ts';
import { HttpError } from '../errors.ts';
import { forwarder, type Way } from '../outbound/forwarder.ts';
import type { OutboundProxy } from '../outbound/proxy.ts';
import { serveUpgrades } from '../outbound/upgrades.ts';
import { type AddressCheck, isListed } from './rules.ts';
import { type Post, Session } from './session.ts';

const SESSIONS = 1000;
const SESSION_MS = 60_000;
/** A pass holds its step's list. */
const HEADER_BYTES = 64 * 1024;

export interface AllowProxyOptions {
  post: Post;
  mayDial: AddressCheck;
  resolve(host: string): Promise<LookupAddress[]>;
  /** The installation's own, if it has one. */
  upstream?: OutboundProxy;
}

/** The proxy of steps with an allow-list. It makes no connection before the operator has stored it. */
export function allowProxy({ post, mayDial, resolve, upstream }: AllowProxyOptions): Server {
  const sessions = new LRUCache<string, Session>({
    max: SESSIONS,
    ttl: SESSION_MS,
    memoMethod: (pass) => new Session(pass, post),
  });
  const sessionOf = new WeakMap<Duplex, Session>();

  async function judge(target: Target, allow: string[]): Promise<Way | Refusal> {
    if (!isListed(target, allow)) return 'NotListed';
    const found = await resolve(target.host).catch(() => []);
    const addresses = found.filter(({ address }) => mayDial(target.host, address));
    // That proxy looks the name up itself, and may know names that the cluster does not.
    if (upstream?.isFor(new URL(`http://${target.host}:${target.port}`)))
      return addresses.length < found.length ? 'PrivateAddress' : { proxy: upstream };
    if (found.length === 0) return 'UnknownHost';
    return addresses.length > 0 ? { addresses } : 'PrivateAddress';
  }

  const inner = forwarder(async (target, socket) => {
    const session = sessionOf.get(socket) as Session;
    const way = await judge(target, await session.allow());
    const refusal = typeof way === 'string' ? way : undefined;
    const isRecorded = await session.record({ ...target, refusal });
    if (typeof way !== 'string' && isRecorded) return way;
    throw new HttpError(refusal === 'UnknownHost' ? 502 : 403, refusalText(target, refusal ?? 'TooMany'));
  });

  const server = createServer({ maxHeaderSize: HEADER_BYTES }, (_request, response) => {
    response.writeHead(403).end('This proxy serves only the runners of steps with network.allow.');
  });
  serveUpgrades(server, inner, async (pass, socket) => {
    const session = sessions.memo(pass);
    await session.allow();
    sessionOf.set(socket, session);
  });
  return server;
}
