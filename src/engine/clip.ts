import { bytesOf } from '../api/text.ts';

/** Cuts text to a length, and marks the cut. The result is well-formed, so that it reads back as it was written. */
export const clip = (text: string, length: number): string =>
  (text.length > length ? `${text.slice(0, length - 1)}…` : text).toWellFormed();

/** The first items whose JSON fits in a number of bytes. */
export function withinBudget<T>(items: T[], bytes: number): T[] {
  let room = bytes;
  return items.filter((item) => {
    room -= bytesOf(JSON.stringify(item));
    return room >= 0;
  });
}
