import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import {
  type FetchLike,
  INTERNAL_ERROR,
  isJSONRPCRequest,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import { LIMITS } from '../../api/limits.ts';
import type { McpSpec } from '../../protocol/mcp.ts';
import { sleep } from '../util.ts';
import { type Fail, type Link, TOO_LARGE } from './link.ts';

/** How long a server gets to hear that its session is over. The step's end waits for this. */
const GOODBYE_MS = 2000;

/** No error quotes a value, which may be a Secret's. */
function headersOf({ headers, secretHeaders }: McpSpec): Record<string, string> {
  // A Secret that was made from a file often ends in a line break.
  const fromSecrets = secretHeaders.map(({ header, variable, prefix = '' }) => [
    header,
    prefix + (process.env[variable] ?? '').trim(),
  ]);
  const all: Record<string, string> = { ...headers, ...Object.fromEntries(fromSecrets) };
  const faulty = Object.keys(all).find((name) => /[^\t\x20-\x7e\x80-\xff]/.test(all[name]?.trim() ?? ''));
  if (faulty) throw new Error(`The header ${faulty} has a line break, or another character that HTTP does not allow.`);
  return all;
}

/** Takes the proxy and the authorities from the variables that a program in this Pod would get. */
function dispatcherOf(env: NodeJS.ProcessEnv): EnvHttpProxyAgent {
  const extra = env.NODE_EXTRA_CA_CERTS;
  const tls = extra ? { ca: [...rootCertificates, readFileSync(extra, 'utf8')] } : {};
  return new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    connect: tls,
    requestTls: tls,
    // The entry's timeoutSecs is what limits a call.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

function limited(onTooLong: () => void): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(piece, controller) {
      bytes += piece.length;
      if (bytes <= LIMITS.mcpMessageBytes) return controller.enqueue(piece);
      onTooLong();
      controller.error(new Error(TOO_LARGE));
    },
  });
}

/** The library would wait out the timeout for an answer whose stream has ended. It ignores a second answer. */
class Transport extends StreamableHTTPClientTransport {
  override send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const error = { code: INTERNAL_ERROR, message: "The server's answer broke off." };
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { onRequestStreamEnd, ...options });
  }
}

/** Throws if the address or a header cannot be used. */
export function httpLink(spec: McpSpec, env: NodeJS.ProcessEnv, fail: Fail): Link {
  const url = URL.parse(spec.url ?? '');
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`${JSON.stringify(spec.url)} is no HTTP address.`);
  const dispatcher = dispatcherOf(env);
  const fetchLimited: FetchLike = async (address, init) => {
    const { body, status, statusText, headers } = await fetch(address, { ...(init as RequestInit), dispatcher });
    // The stream that a GET opens has only notifications, unless it takes up an answer that broke off.
    const hasAnswer = init?.method === 'POST' || new Headers(init?.headers).has('last-event-id');
    const kept = (body as ReadableStream | null)?.pipeThrough(limited(() => hasAnswer && fail(TOO_LARGE)));
    return new Response(kept, { status, statusText, headers: [...headers] });
  };
  const requestInit = { headers: headersOf(spec) };
  let transport: Transport | undefined;
  return {
    open() {
      transport = new Transport(url, { fetch: fetchLimited, requestInit });
      return transport;
    },
    options: { versionNegotiation: { mode: 'auto' } },
    exited: new Promise(() => {}),
    complaint: () => '',
    async close() {
      await Promise.race([transport?.terminateSession().catch(() => {}), sleep(GOODBYE_MS)]);
      await transport?.close();
    },
  };
}
