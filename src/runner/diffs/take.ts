import { statSync } from 'node:fs';
import { LIMITS } from '../../api/limits.ts';
import type { FileDiff } from '../../protocol/diff-blob.ts';
import { type ChangedFile, type Changes, DIFF_BOUNDS, type DiffOrder, type DiffOrders } from '../../protocol/diffs.ts';
import { type Change, changesOf, type Findings } from './changes.ts';
import { Repository, type Tools } from './git.ts';
import { type FindSecrets, maskName, maskPatch, withoutHashes } from './mask.ts';
import { asBytes } from './names.ts';

const NAMED_FILES = 5;
const NOTHING = new Uint8Array();

export interface Masking extends Pick<DiffOrders, 'step' | 'knows'> {
  /** Undefined if the step has nothing to mask. */
  find: FindSecrets | undefined;
  /** The files of the order's `earlier`. */
  earlier: FileDiff[];
}

const omit = (file: ChangedFile, omitted: ChangedFile['omitted']): FileDiff => ({
  file: { ...file, omitted: file.omitted ?? omitted },
  patch: NOTHING,
});

/** Masks a change. A file with another step's secret is shown as that step masked it, or else not at all. */
function maskerOf({ withholds }: DiffOrder, { step, knows, find, earlier }: Masking) {
  const mask = (name: string) => maskName(name, find);
  const others = ({ masked }: ChangedFile) => masked?.by.filter((name) => !knows.includes(name)) ?? [];
  const byPath = new Map(earlier.filter(({ file }) => file.masked).map((it) => [it.file.path, it]));

  return ({ file: real, text: own, stamp, hasBinarySecret }: Change): FileDiff => {
    const named = { ...real, path: mask(real.path), ...(real.from !== undefined && { from: mask(real.from) }) };
    const before = byPath.get(named.path) ?? byPath.get(named.from ?? '');
    const isAsBefore = before?.file.masked?.stamp === stamp && before.file.path === named.path && !before.file.omitted;
    const text = isAsBefore ? Buffer.from(before.patch).toString('latin1') : own;
    const shown = find ? maskPatch(text, find) : text;
    const inherited = before ? (isAsBefore ? before.file.masked?.by : others(before.file)) : undefined;
    const by = [...new Set([...(inherited ?? []), ...(shown !== text || hasBinarySecret ? [step] : [])])];
    const file = by.length > 0 ? { ...named, masked: { by, stamp } } : named;
    if (withholds || hasBinarySecret || (inherited?.length && !isAsBefore)) return omit(file, 'secret');
    return { file, patch: Buffer.from(file.masked ? withoutHashes(shown) : shown, 'latin1') };
  };
}

/** Leaves out the largest patches until the rest fit, so that generated files do not displace the source. */
function cut(files: FileDiff[]): number {
  let bytes = 0;
  for (const it of files.toSorted((one, other) => one.patch.length - other.patch.length)) {
    if (bytes + it.patch.length > LIMITS.diffBytes) Object.assign(it, omit(it.file, 'full'));
    bytes += it.patch.length;
  }
  return bytes;
}

function notesOf({ diverging, notes }: Findings): string[] {
  if (diverging.length === 0) return notes;
  const rest = diverging.length - NAMED_FILES;
  const names = diverging.slice(0, NAMED_FILES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
  return [`This shows the files in the folder. What is committed or staged differs from them in: ${names}`, ...notes];
}

/** A checkout against its starting commit, masked and within the limits. */
export async function takeDiff(order: DiffOrder, tools: Tools, masking: Masking) {
  const { checkout, except, isThorough } = order;
  const { path, base } = checkout;
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder ${path}.`);
  const wanted = { base, isThorough, except: except.map(asBytes), prefix: '', find: masking.find };
  const [files, findings]: [FileDiff[], Findings] = [[], { diverging: [], notes: [] }];
  const masked = maskerOf(order, masking);
  let bytes = 0;
  for await (const change of changesOf(new Repository(path, base, tools), wanted, findings)) {
    const diff = masked(change);
    files.push(diff);
    bytes += diff.patch.length;
    if (bytes > 1.5 * LIMITS.diffBytes) bytes = cut(files);
  }
  cut(files);
  files.sort(({ file: one }, { file: other }) => Number(one.path > other.path) - Number(one.path < other.path));

  const sum = (count: (file: ChangedFile) => number) => files.reduce((total, { file }) => total + count(file), 0);
  const notes = notesOf(findings)
    .slice(0, DIFF_BOUNDS.notes)
    .map((note) => maskName(note, masking.find).slice(0, DIFF_BOUNDS.noteChars).toWellFormed());
  const changes: Changes = {
    files: files.length,
    added: sum(({ added }) => added),
    removed: sum(({ removed }) => removed),
    omitted: sum(({ omitted }) => (omitted ? 1 : 0)),
    masked: sum((file) => (file.masked ? 1 : 0)),
    ...(notes.length > 0 && { notes }),
  };
  return { changes, files };
}
