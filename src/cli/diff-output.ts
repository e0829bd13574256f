import { posix } from 'node:path';
import type { KeptDiff } from '../protocol/diffs.ts';
import { neutral, textOf } from '../views/line.ts';
import { caveatsOf, type ReadDiff, statLines } from '../views/text/diffs.ts';

const pathsOf = (diffs: KeptDiff[]) => diffs.map(({ path }) => path).join(', ');

/** The diff of the checkout in one folder, which may be given from /workspace. */
export function atPath(diffs: KeptDiff[], path: string): KeptDiff[] {
  const found = diffs.filter((it) => it.path === posix.resolve('/workspace', path));
  if (found.length > 0) return found;
  throw new Error(`The step has no diff of "${path}". It has: ${pathsOf(diffs)}.`);
}

/** One patch fits one checkout. */
export function requireOnePatch(diffs: KeptDiff[]): void {
  const changed = diffs.filter((it) => 'missing' in it || it.files > 0);
  if (changed.length > 1)
    throw new Error(`Several checkouts have changed. Choose one with --path: ${pathsOf(changed)}.`);
}

/** The exact bytes, for `git apply`. A patch that is not the whole change says so first, in lines that git skips. */
export function patchOf(read: ReadDiff): Buffer {
  const preface = caveatsOf(read.diff).length > 0 ? [...statLines(read), ''] : [];
  const comments = preface.map((line) => `${`# ${neutral(textOf(line))}`.trimEnd()}\n`).join('');
  return Buffer.concat([Buffer.from(comments), ...read.files.map(({ patch }) => patch)]);
}

export const asJson = ({ diff, files }: ReadDiff, withPatches: boolean) => ({
  ...diff,
  changes: files.map(({ file, patch }) => ({ ...file, ...(withPatches && { patch: Buffer.from(patch).toString() }) })),
});
