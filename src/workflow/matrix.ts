import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../api/limits.ts';
import { describe, isMap, type Path, type Problem, quote } from '../api/problem.ts';
import { didYouMean } from '../api/suggest.ts';

export type Matrix = Record<string, unknown[]>;
export type Exclusion = Record<string, unknown>;

/** Without regard to the order of a map's keys, or to how a number was written. */
export const isSameValue = (one: unknown, other: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(one)), JSON.parse(JSON.stringify(other)));

const combinationsIn = (lists: unknown[][]): number => lists.reduce((count, list) => count * list.length, 1);

/** Found without expanding anything. */
function sizeFault(lists: unknown[][]): string | undefined {
  const count = lists.some((list) => list.length === 0) ? 0 : combinationsIn(lists);
  if (count > LIMITS.items) {
    return `It has ${count} combinations, but the limit is ${LIMITS.items}, which counts those in "exclude" too.`;
  }
  const chars = lists.reduce((sum, list) => sum + (JSON.stringify(list).length * count) / (list.length || 1), 0);
  return chars > LIMITS.renderedBytes ? `Its items take more than ${LIMITS.renderedBytes / 2 ** 20} MiB.` : undefined;
}

function* exclusionFaults(entry: unknown, path: Path, keys: string[]): Generator<Problem> {
  if (!isMap(entry) || Object.keys(entry).length === 0) {
    yield { path, message: 'Give the values to leave out, as in { os: windows, node: 22 }.' };
    return;
  }
  for (const key of Object.keys(entry).filter((it) => !keys.includes(it))) {
    yield { path: [...path, key], message: `The matrix has no key ${quote(key)}.${didYouMean(key, keys)}` };
  }
}

/** What is wrong with a matrix, by paths that start at `forEach`. `isOpen` tells a value that is not known yet. */
export function* matrixFaults(
  matrix: unknown,
  exclude: unknown[],
  isOpen = (_value: unknown) => false,
): Generator<Problem> {
  if (isOpen(matrix)) return;
  if (!isMap(matrix) || Object.keys(matrix).length === 0) {
    yield {
      path: ['matrix'],
      message: `Expected a map of lists, such as { node: [22, 24] }, but got ${describe(matrix)}.`,
    };
    return;
  }
  for (const [key, list] of Object.entries(matrix)) {
    if (Array.isArray(list) || isOpen(list)) continue;
    yield { path: ['matrix', key], message: `Expected a list, but got ${describe(list)}. Write it as [a, b].` };
  }
  const message = sizeFault(Object.values(matrix).filter(Array.isArray));
  if (message) yield { path: ['matrix'], message };
  for (const [at, entry] of exclude.entries()) {
    if (!isOpen(entry)) yield* exclusionFaults(entry, ['exclude', at], Object.keys(matrix));
  }
}

/** The items of a sound matrix. Its keys go by name, as the API server keeps no order, and the first varies slowest. */
export function expand(matrix: Matrix, exclude: Exclusion[]): object[] {
  const keys = Object.keys(matrix).sort();
  const lists = keys.map((key) => matrix[key] ?? []);
  if (lists.some((list) => list.length === 0)) return [];
  const pick = (index: number, at: number) => {
    const list = lists[at] ?? [];
    return list[Math.floor(index / combinationsIn(lists.slice(at + 1))) % list.length];
  };
  const all = Array.from({ length: combinationsIn(lists) }, (_, index) =>
    Object.fromEntries(keys.map((key, at) => [key, pick(index, at)])),
  );
  const matches = (item: Exclusion) => (entry: Exclusion) =>
    Object.entries(entry).every(([key, value]) => isSameValue(item[key], value));
  return all.filter((item) => !exclude.some(matches(item)));
}
