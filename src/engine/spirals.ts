import { SPIRAL_DEFAULTS } from '../api/spiral.ts';
import type { Step } from '../api/step.ts';
import { imposed, type Result } from '../protocol/result.ts';
import { type Spiral, type SpiralPolicy, spiralText } from '../protocol/spirals.ts';
import type { Task } from './state.ts';

/** Undefined for a step that is no agent, or that ignores spirals. */
export function spiralPolicyOf({ agent }: Step): SpiralPolicy | undefined {
  const { action = SPIRAL_DEFAULTS.action, repeats = SPIRAL_DEFAULTS.repeats } = agent?.spiral ?? {};
  return agent && action !== 'ignore' ? { action, repeats } : undefined;
}

/** Those of its latest attempt, oldest first. */
export const spiralsOf = ({ spirals = [], attempt }: Task): Spiral[] => spirals.filter((it) => it.attempt === attempt);

export const spiralling = (spiral: Spiral): Result => imposed('Spiralling', spiralText(spiral));

/** What the diagnosing model is told of a spiral. */
export function spiralEvidence(spiral: Spiral): string {
  const omitted = spiral.length - spiral.calls.length;
  return [
    spiralText(spiral),
    ...spiral.calls.map(({ tool, input, result }) => `Call: ${tool} ${input}\nResult: ${result}`),
    ...(omitted > 0 ? [`Calls that are not shown: ${omitted}.`] : []),
  ].join('\n\n');
}
