import type { AttemptId } from './ids.ts';

/** What the gateway is to watch an attempt for. */
export interface SpiralPolicy {
  action: 'warn' | 'stop';
  repeats: number;
}

/** Masked, and cut to LIMITS.spiralChars. */
export interface RepeatedCall {
  tool: string;
  input: string;
  result: string;
}

/** The same tool calls got the same results, `repeats` times in a row. */
export interface Spiral extends SpiralPolicy, AttemptId {
  id: string;
  /** How many tool calls the cycle has. */
  length: number;
  /** The first of them, from its latest round. None if they could not be masked. */
  calls: RepeatedCall[];
}

/** One sentence. It names only the tools, since Kubernetes' Events have more readers than the record. */
export function spiralText({ length, repeats, calls }: Pick<Spiral, 'length' | 'repeats' | 'calls'>): string {
  const tools = calls.length > 0 ? ` (${[...new Set(calls.map(({ tool }) => tool))].join(', ')})` : '';
  const [what, results] = length === 1 ? ['tool call', 'result'] : [`${length} tool calls`, 'results'];
  return `The agent made the same ${what}${tools} ${repeats} times in a row, with the same ${results}.`;
}
