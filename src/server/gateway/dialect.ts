import type { Tokens } from '../../protocol/usage.ts';
import { countOf, type Json, objectOf } from './json.ts';

export interface Metered extends Tokens {
  /** Those of `cacheWrite` that are kept for an hour, which has a price of its own. */
  cacheWrite1h?: number;
}

/** What the gateway has to know of a provider's API. */
export interface Dialect {
  path: string;
  /** The client's headers that are passed on. */
  headers: string[];
  keyHeader: string;
  /** The fields that are passed on. Any other might spend in ways that usage does not show. */
  fields: string[];
  /** Fields without which the request would mean something else, so that dropping them will not do. */
  refused(body: Json): string[];
  /** The fields that may limit the output. The first is used if the request has none. */
  outputFields: [string, ...string[]];
  /** Whether the agent runs this tool, and not the provider. */
  isClientTool(tool: Json): boolean;
  /** Fields to replace, once the output limit is chosen. */
  adjust(body: Json, maxOutput: number, keepTools: (tools: unknown) => Json[]): Json;
  /** The provider's own usage in a whole answer, or in one event of a stream. */
  usageIn(message: Json): unknown;
  /** Whether this event may come before a stream's content, and has none itself. */
  isOpening(event: Json): boolean;
  /** Whether this event begins the end of a stream. */
  isEnding(event: Json): boolean;
  tokensOf(usage: Json): Metered | undefined;
}

/** OpenAI counts cached tokens within the input. Some compatible servers count reasoning only in the total. */
export function openAiTokens(usage: Json, inputName: string, outputName: string): Tokens | undefined {
  const [all, output] = [inputName, outputName].map((name) => countOf(usage[name]));
  if (all === undefined || output === undefined) return undefined;
  const details = objectOf(usage[`${inputName}_details`]);
  const cacheRead = Math.min(all, countOf(details.cached_tokens) ?? 0);
  const cacheWrite = Math.min(all - cacheRead, countOf(details.cache_write_tokens) ?? 0);
  const beyondInput = (countOf(usage.total_tokens) ?? 0) - all;
  return { input: all - cacheRead - cacheWrite, cacheRead, cacheWrite, output: Math.max(output, beyondInput) };
}
