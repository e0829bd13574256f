import type { ArgumentValue, Directory } from '../api/pinned.ts';
import { describe } from '../api/problem.ts';
import type { Argument } from '../api/workflow.ts';
import { acceptDirectory } from './directories.ts';
import { expected, notOneOf, notText, quotingAdvice } from './wording.ts';

export type Accepted = { value: ArgumentValue; directory?: Directory } | { error: string };

const LISTED_ITEMS = 5;

const TYPES: Record<NonNullable<Argument['type']>, (value: unknown, argument: Argument) => Accepted> = {
  str: (value) => (typeof value === 'string' ? { value } : { error: notText(value) }),

  int(value) {
    const number = typeof value === 'string' && /^[+-]?\d+$/.test(value.trim()) ? Number(value) : value;
    if (typeof number !== 'number' || !Number.isInteger(number)) return { error: expected('a whole number', value) };
    // Adding 0 turns -0 into 0.
    if (Number.isSafeInteger(number)) return { value: number + 0 };
    return {
      error: `An int must lie within ±${Number.MAX_SAFE_INTEGER}, but got ${describe(value)}. Use a str argument for it.`,
    };
  },

  bool(value) {
    const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
    if (word === true || word === 'true') return { value: true };
    return word === false || word === 'false' ? { value: false } : { error: expected('true or false', value) };
  },

  list(value) {
    if (typeof value === 'string') return { value: [value] };
    if (!Array.isArray(value)) return { error: expected('a list of strings', value) + quotingAdvice(value) };
    const faults = value.flatMap((item, index) => (typeof item === 'string' ? [] : [index]));
    if (faults.length === 0) return { value };
    const sentences = faults.slice(0, LISTED_ITEMS).map((index) => `Item ${index + 1}: ${notText(value[index])}`);
    return { error: sentences.join(' ') };
  },

  enum(value, { values = [] }) {
    if (typeof value !== 'string') return { error: notText(value) };
    return values.includes(value) ? { value } : { error: notOneOf(value, values) };
  },

  directory(value, argument) {
    const directory = acceptDirectory(argument, value);
    return 'error' in directory ? directory : { value: directory.path, directory };
  },
};

/** Coerces a value that somebody wrote in YAML. */
export const acceptWritten = (argument: Argument, value: unknown): Accepted =>
  TYPES[argument.type ?? 'str'](value, argument);

/** Coerces a value, which for an argument with a `defaultTemplate` is taken to be that template's result. */
export function acceptArgument(argument: Argument, value: unknown): Accepted {
  if (argument.defaultTemplate === undefined) return acceptWritten(argument, value);
  // "{{ args.count }}" gives a number. No YAML has garbled it, so it can safely become text.
  const asText = (item: unknown) => (typeof item === 'number' || typeof item === 'boolean' ? String(item) : item);
  return acceptWritten(argument, Array.isArray(value) ? value.map(asText) : asText(value));
}
