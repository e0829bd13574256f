import { closeSync, lstatSync, openSync, readFileSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { LIMITS } from '../../api/limits.ts';
import { codeOf } from '../util.ts';
import type { Repository } from './git.ts';
import { hashFor, LINK } from './objects.ts';

/** A file or link as it is in the checkout's folder. */
export interface Found {
  mode: string;
  bytes: number;
  /** Differs once the file has been written to. */
  stamp: string;
  /** When it, or a folder above it, last changed. A step can forge no such time. */
  changedAt: number;
}

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Reads a checkout's files, and never through a link. */
export class Folder {
  readonly #repository: Repository;
  /** Undefined for what is no folder. */
  readonly #folders = new Map<string, number | undefined>([['', 0]]);

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  #place(path: string): Buffer {
    return Buffer.concat([Buffer.from(`${this.#repository.folder}/`), Buffer.from(path, 'latin1')]);
  }

  #stats(path: string): Stats | undefined {
    const isReachable = this.folderChangedAt(parentOf(path)) !== undefined && !/(^|\/)\.\.?(\/|$)/.test(path);
    return isReachable ? lstatSync(this.#place(path), { throwIfNoEntry: false }) : undefined;
  }

  folderChangedAt(path: string): number | undefined {
    if (!this.#folders.has(path)) {
      const stats = this.#stats(path);
      const above = this.#folders.get(parentOf(path)) ?? 0;
      this.#folders.set(path, stats?.isDirectory() ? Math.max(stats.ctimeMs, above) : undefined);
    }
    return this.#folders.get(path);
  }

  /** Undefined for what git cannot hold, such as a pipe. */
  find(path: string): Found | undefined {
    const stats = this.#stats(path);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return undefined;
    const mode = stats.isSymbolicLink() ? LINK : stats.mode & 0o100 ? '100755' : '100644';
    const changedAt = Math.max(stats.ctimeMs, this.#folders.get(parentOf(path)) ?? 0);
    return { mode, bytes: stats.size, stamp: `${stats.size}@${stats.ctimeMs}`, changedAt };
  }

  read(path: string, { mode }: Found): Buffer {
    return mode === LINK ? readlinkSync(this.#place(path), 'buffer') : readFileSync(this.#place(path));
  }

  /** The id of a file's bytes, and then that with git's line ends, if it has others. */
  idsOf(path: string, found: Found): string[] {
    if (found.bytes > LIMITS.diffFileBytes) return [this.#idOfLarge(path, found)];
    const data = this.read(path, found);
    const unix = data.includes('\r\n') ? [Buffer.from(data.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')] : [];
    return [data, ...unix].map((it) => hashFor(this.#repository, 'blob', it.length).update(it).digest('hex'));
  }

  #idOfLarge(path: string, { bytes }: Found): string {
    const [hash, buffer] = [hashFor(this.#repository, 'blob', bytes), Buffer.allocUnsafe(2 ** 20)];
    const file = openSync(this.#place(path), 'r');
    try {
      for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer))
        hash.update(buffer.subarray(0, size));
    } finally {
      closeSync(file);
    }
    return hash.digest('hex');
  }
}

export const isDenied = (error: unknown): boolean => codeOf(error) === 'EACCES';
