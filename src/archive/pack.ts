import { closeSync, constants, openSync, readSync } from 'node:fs';
import { WriteEntry } from 'tar/core';
import type { Member } from './members.ts';
import { pathOf } from './names.ts';

const BLOCK = 512;
const CHUNK = 1024 * 1024;
const END = new Uint8Array(2 * BLOCK);
/** Every archive begins with this, since tar's parser refuses one without entries. */
const ROOT: Member = { name: '.', type: 'Directory', mode: 0o755, size: 0, mtime: new Date(0) };

export interface PackOptions {
  /** Keeps files' times, which build tools compare. Without them, the same files always give the same bytes. */
  times?: boolean;
}

function headersOf({ name, type, mode, size, mtime, target }: Member, { times }: PackOptions): Uint8Array[] {
  const kept = times && type === 'File' ? mtime : undefined;
  return new WriteEntry({ path: name, type, mode, size, mtime: kept, linkpath: target }).encode();
}

const paddingOf = (size: number) => (BLOCK - (size % BLOCK)) % BLOCK;

/** The exact length of what `pack` gives. */
export function packedBytes(members: Member[], options: PackOptions = {}): number {
  const lengths = [ROOT, ...members].flatMap((member) => [
    member.size + paddingOf(member.size),
    ...headersOf(member, options).map(({ length }) => length),
  ]);
  return lengths.reduce((sum, length) => sum + length, END.length);
}

/** A tar archive of members of `folder`, in large chunks. Files are read straight into those. */
export function* pack(folder: string, members: Member[], options: PackOptions = {}): Generator<Buffer> {
  let [chunk, used] = [Buffer.allocUnsafe(CHUNK), 0];

  /** `fill` writes up to `length` bytes at `used`, and says how many it wrote. */
  function* add(size: number, fill: (done: number, length: number) => number): Generator<Buffer> {
    for (let done = 0; done < size; ) {
      const count = fill(done, Math.min(size - done, CHUNK - used));
      done += count;
      used += count;
      if (used < CHUNK) continue;
      yield chunk;
      [chunk, used] = [Buffer.allocUnsafe(CHUNK), 0];
    }
  }

  const addBytes = (bytes: Uint8Array) =>
    add(bytes.length, (done, length) => {
      chunk.set(bytes.subarray(done, done + length), used);
      return length;
    });

  function* addFile({ name, size }: Member): Generator<Buffer> {
    const file = openSync(pathOf(folder, name), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      yield* add(size, (done, length) => {
        const count = readSync(file, chunk, used, length, done);
        if (count === 0) throw new Error(`${JSON.stringify(name)} became shorter while it was read.`);
        return count;
      });
    } finally {
      closeSync(file);
    }
    yield* addBytes(END.subarray(0, paddingOf(size)));
  }

  for (const member of [ROOT, ...members]) {
    for (const header of headersOf(member, options)) yield* addBytes(header);
    if (member.size > 0) yield* addFile(member);
  }
  yield* addBytes(END);
  if (used > 0) yield chunk.subarray(0, used);
}
