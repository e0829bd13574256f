import type { Step } from '../api/step.ts';
import { spiralPolicyOf } from '../engine/spirals.ts';
import type { RunEvent } from '../protocol/events.ts';
import type { AttemptId } from '../protocol/ids.ts';
import type { Spiral } from '../protocol/spirals.ts';

/** A spiral that an agent gets into, some time after its attempt began. */
export interface PlayedSpiral extends Pick<Spiral, 'length' | 'calls'> {
  ms: number;
  /** How often it is known to have repeated. */
  repeats: number;
}

/** What the gateway would make of it under a step's policy. */
export function spiralUnder(step: Step, attempt: AttemptId, played: PlayedSpiral | undefined): Spiral | undefined {
  const policy = spiralPolicyOf(step);
  if (!played || !policy || policy.repeats > played.repeats) return undefined;
  return { id: 'played', ...attempt, ...policy, length: played.length, calls: played.calls };
}

export function recordedSpiral(event: Extract<RunEvent, { type: 'SpiralDetected' }>, since: number): PlayedSpiral {
  const { length, calls, repeats, at } = event;
  return { length, calls, repeats, ms: Math.max(0, at - since) };
}
