import { isMap } from '../api/problem.ts';

/** Optional fields that have always been written where they apply, so that their absence is a part of the decision. */
const TELLING = new Set(['item', 'call', 'stage', 'against', 'cause', 'failure', 'pair', 'cache', 'reason']);

/** Explanations for people, which a later version may word differently. */
const WORDING = new Set(['message', 'reasoning']);

/**
 * The fields in which a derived decision departs from the recorded one, as paths such as `result.exitCode`.
 * A field that the record lacks was added after it was written, and does not count.
 */
export function differencesOf(recorded: unknown, derived: unknown, path: string[] = []): string[][] {
  if (Array.isArray(recorded) && Array.isArray(derived) && recorded.length === derived.length) {
    return recorded.flatMap((item, at) => differencesOf(item, derived[at], [...path, String(at)]));
  }
  if (!isMap(recorded) || !isMap(derived)) return recorded === derived ? [] : [path];
  const fields = new Set([...Object.keys(recorded), ...Object.keys(derived).filter((field) => TELLING.has(field))]);
  return [...fields.difference(WORDING)].flatMap((field) =>
    differencesOf(recorded[field], derived[field], [...path, field]),
  );
}
