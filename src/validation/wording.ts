import { describe, isMap, listOf, quote } from '../api/problem.ts';
import { didYouMean } from '../api/suggest.ts';

export const KEY_ADVICE = ' Without quotes YAML reads the keys y, n, yes, no, on and off as true or false.';

export const EMPTY_BUDGET = 'It limits nothing. Give "tokens" or "costUsd", or remove it.';

/** A suggestion, or else the choices. */
export function mendFrom(word: string, choices: readonly string[]): string {
  return didYouMean(word, choices) || (choices.length > 0 ? ` Use one of ${listOf(choices)}.` : '');
}

export const notOneOf = (word: string, choices: readonly string[]): string =>
  `${quote(word)} is not one of ${listOf(choices)}.${didYouMean(word, choices)}`;

export const expected = (what: string, value: unknown): string => `Expected ${what}, but got ${describe(value)}.`;

export const notText = (value: unknown): string => expected('a string', value) + quotingAdvice(value);

/** YAML has already lost what was typed, so the value cannot be turned back into text. */
export function quotingAdvice(value: unknown): string {
  if (typeof value === 'number') return ' Quote it: without quotes YAML reads 1.10 as 1.1 and 0123456 as 42798.';
  if (typeof value === 'boolean')
    return ' Quote it: without quotes YAML reads true, yes, no, on, off, y and n as booleans.';
  return isMap(value) ? ' If it is text that contains ": " or begins with "{", quote it.' : '';
}
