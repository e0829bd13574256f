import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import type { OutboundProxy } from '../outbound/proxy.ts';

const SILENCE_MS = 10 * 60_000;
const ANSWER_BYTES = 128 * 1024 * 1024;
const LIMITS = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS, maxResponseSize: ANSWER_BYTES };

export const direct = new Agent(LIMITS);

/** The pooled way to a provider's base URL. */
export type DispatcherOf = (baseUrl: string) => Promise<Dispatcher>;

export function providerDispatchers(proxy: OutboundProxy | undefined): DispatcherOf {
  let current: { token?: string; agent: ProxyAgent } | undefined;
  return async (baseUrl) => {
    if (!proxy?.isFor(new URL(baseUrl))) return direct;
    const token = await proxy.authorization();
    // The earlier agent is left open for the calls that hold it. Its idle connections end by themselves.
    if (!current || current.token !== token)
      current = { token, agent: new ProxyAgent({ ...LIMITS, uri: proxy.url.href, token }) };
    return current.agent;
  };
}
