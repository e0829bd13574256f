import type { ToolCall } from '../../protocol/agent.ts';
import { secretsIn } from './found.ts';
import { MASK } from './masker.ts';
import type { Secrets } from './secrets.ts';
import { maskJson } from './texts.ts';

/** A call's arguments as the record shows them and, if those differ, as the tool gets them. */
export function maskArguments(secrets: Secrets, given: ToolCall['arguments']): Pick<ToolCall, 'arguments' | 'real'> {
  const json = JSON.stringify(given);
  const masked = maskJson(secrets, json, Infinity);
  if (masked === json) return { arguments: given };
  const shown = JSON.parse(masked);
  return {
    // A secret that is JSON itself leaves a text in place of the map.
    arguments: typeof shown === 'string' ? { [MASK]: shown } : shown,
    real: { arguments: given, secrets: secretsIn(secrets, Buffer.from(json)) },
  };
}
