import { MASK } from '../mask/masker.ts';

/** From where to where some bytes have a secret. */
export type FindSecrets = (data: Buffer) => Array<[start: number, end: number]>;

/** Marks the secrets in some lines, read without their first `skip` bytes, so that one that spans lines is found. */
function mark(lines: string[], chosen: number[], skip: number, find: FindSecrets, marks: Map<number, Uint8Array>) {
  const texts = chosen.map((at) => (lines[at] ?? '').slice(skip));
  const joined = Buffer.from(texts.join('\n'), 'latin1');
  const ranges = find(joined);
  if (ranges.length === 0) return;
  const isSecret = new Uint8Array(joined.length);
  for (const [start, end] of ranges) isSecret.fill(1, start, end);
  let start = 0;
  for (const [index, at] of chosen.entries()) {
    const own = isSecret.subarray(start, start + (texts[index]?.length ?? 0));
    start += own.length + 1;
    if (!own.includes(1)) continue;
    const line = marks.get(at) ?? new Uint8Array(skip + own.length);
    for (const [column, flag] of own.entries()) if (flag) line[skip + column] = 1;
    marks.set(at, line);
  }
}

const masked = (line: string, marks: Uint8Array): string =>
  Array.from(line, (char, at) => (marks[at] ? (marks[at - 1] ? '' : MASK) : char)).join('');

/** One file's patch, as latin1, with its secrets masked. Every line stays a line, so it remains a patch. */
export function maskPatch(text: string, find: FindSecrets): string {
  const lines = text.split('\n');
  const sides: Record<'old' | 'new' | 'other', number[]> = { old: [], new: [], other: [] };
  let isInHunks = false;
  for (const [at, line] of lines.entries()) {
    const sign: string | undefined = isInHunks ? line[0] : undefined;
    if (sign === ' ' || sign === '-') sides.old.push(at);
    if (sign === ' ' || sign === '+') sides.new.push(at);
    if (sign === ' ' || sign === '-' || sign === '+') continue;
    isInHunks = line.startsWith('@@') || (isInHunks && sign === '\\');
    sides.other.push(at);
  }
  const marks = new Map<number, Uint8Array>();
  mark(lines, sides.old, 1, find, marks);
  mark(lines, sides.new, 1, find, marks);
  mark(lines, sides.other, 0, find, marks);
  for (const [at, own] of marks) lines[at] = masked(lines[at] ?? '', own);
  return lines.join('\n');
}

export function maskName(name: string, find: FindSecrets | undefined): string {
  if (!find) return name;
  const [line, marks] = [Buffer.from(name).toString('latin1'), new Uint8Array(Buffer.byteLength(name))];
  for (const [start, end] of find(Buffer.from(name))) marks.fill(1, start, end);
  return Buffer.from(masked(line, marks), 'latin1').toString();
}

/** The hash of a file would let a reader try guesses at the secret in it. */
export const withoutHashes = (text: string): string => text.replace(/(?<=\n)index [0-9a-f]+\.\.[^\n]*\n/g, '');
