import { LIMITS } from './limits.ts';

/** A literal or rendered duration, or undefined if it is not a whole number of seconds within the limit. */
export function secondsOf(value: number | string): number | undefined {
  if (typeof value === 'string' && !/^\d+$/.test(value.trim())) return undefined;
  const seconds = Number(value);
  return Number.isInteger(seconds) && seconds >= 0 && seconds <= LIMITS.durationSecs ? seconds : undefined;
}
