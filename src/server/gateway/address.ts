import type { Provider } from '../../api/catalogue.ts';
import { passedBetas } from './betas.ts';
import type { Dialect } from './dialect.ts';
import type { Headers } from './faults.ts';
import { pick } from './request.ts';

/** Where a call goes. `query` is the client's. */
export function urlOf({ baseUrl, path }: Provider, dialect: Dialect, query: string): URL {
  const url = new URL(path ? baseUrl.replace(/\/*$/, '') + path : baseUrl.replace(/(\/v1)?\/*$/, '') + dialect.path);
  for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
  return url;
}

/** The headers that a call has: the key, and those of the client's that are passed on. */
export function headersOf(provider: Provider, dialect: Dialect, key: string | undefined, own: Headers): Headers {
  const { 'anthropic-beta': offered, ...passed } = pick(own, dialect.headers);
  const betas = passedBetas(offered, provider.betas);
  const keyHeader = (provider.keyHeader ?? dialect.keyHeader).toLowerCase();
  return {
    ...passed,
    ...(betas.length > 0 && { 'anthropic-beta': betas.join(',') }),
    ...(key && { [keyHeader]: keyHeader === 'authorization' ? `Bearer ${key}` : key }),
  };
}

/** OpenAI's reasoning models refuse `max_tokens`, and all of its models take the other name. */
const OPENAI_HOSTS = /(^|\.)(api\.openai\.com|openai\.azure\.com)$/;

/** The field in which this provider must get the limit on output, if it matters. */
export function outputFieldOf({ api, baseUrl, maxTokensField }: Provider): string | undefined {
  if (api !== 'openai-chat') return undefined;
  return maxTokensField ?? (OPENAI_HOSTS.test(new URL(baseUrl).hostname) ? 'max_completion_tokens' : undefined);
}
