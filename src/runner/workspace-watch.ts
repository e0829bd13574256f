import { hash } from 'node:crypto';
import { accessSync, type BigIntStats, constants, lstatSync, opendirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sleep } from './util.ts';

export interface Bounds {
  /** For each of the two readings. */
  ms: number;
  /** How many folders may wait to be read. Nothing else is kept. */
  folders: number;
}

const BOUNDS: Bounds = { ms: 10_000, folders: 20_000 };
/** So that signals and the operator are heard meanwhile. */
const ENTRIES_PER_TURN = 200;
/** The longest tick of a file system's clock: a kernel's, or FAT's on one that keeps whole seconds. */
const TICK_MS = { fine: 20, coarse: 2020 };

interface Reading {
  /** The sum of the entries' hashes, which does not depend on the order in which a folder lists them. */
  sum: bigint;
  hasWholeSeconds: boolean;
}

/** Paths are Latin-1 strings, which keep every byte of a name that is not UTF-8. */
const bytesOf = (path: string): Buffer => Buffer.from(path, 'latin1');

/** No program can set `ctime`, so it also shows a write whose `mtime` was put back. */
const hashOf = (path: string, { ino, mode, uid, gid, size, mtimeNs, ctimeNs }: BigIntStats): bigint =>
  BigInt(`0x${hash('sha256', [ino, mode, uid, gid, size, mtimeNs, ctimeNs, path].join())}`);

/** The command is this user too, so a folder such as `lost+found` is shut to it, unless it changes the mode. */
function canEnter(folder: string): boolean {
  try {
    accessSync(bytesOf(folder), constants.X_OK);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES') return false;
    throw error;
  }
}

/** Throws if it cannot read everything within the bounds. */
async function read(root: string, bounds: Bounds): Promise<Reading> {
  const deadline = performance.now() + bounds.ms;
  const reading = { sum: 0n, hasWholeSeconds: false };
  const folders: string[] = [];
  function add(path: string): void {
    const stats = lstatSync(bytesOf(path), { bigint: true });
    reading.sum += hashOf(path, stats);
    reading.hasWholeSeconds ||= stats.ctimeNs % 1_000_000_000n === 0n;
    if (stats.isDirectory() && canEnter(path)) folders.push(path);
    if (folders.length > bounds.folders || performance.now() > deadline) throw new Error('It is too large.');
  }

  add(Buffer.from(root).toString('latin1'));
  let count = 0;
  for (let path = folders.pop(); path !== undefined; path = folders.pop()) {
    const folder = opendirSync(bytesOf(path), { encoding: 'latin1' });
    try {
      for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
        add(`${path}/${entry.name}`);
        if (++count % ENTRIES_PER_TURN === 0) await nextTurn();
      }
    } finally {
      folder.closeSync();
    }
  }
  return reading;
}

/**
 * Gives a function that says whether provably nothing under `root` has changed since. Times are compared only with
 * each other, since the storage may have a clock of its own.
 */
export async function watchFolder(root: string, bounds = BOUNDS): Promise<() => Promise<boolean>> {
  const tryReading = () => read(root, bounds).catch(() => undefined);
  const before = await tryReading();
  if (!before) return async () => false;
  // A write within the same tick as the one before it would leave the file's times as they are.
  await sleep(before.hasWholeSeconds ? TICK_MS.coarse : TICK_MS.fine);
  return async () => (await tryReading())?.sum === before.sum;
}
