import { chmodSync, lstatSync, mkdirSync, openSync, symlinkSync, unlinkSync } from 'node:fs';
import { posix } from 'node:path';
import { bytesOf, pathOf } from './names.ts';

const OWNER = 0o700;

const exists = (error: unknown) => (error as NodeJS.ErrnoException).code === 'EEXIST';

/**
 * A folder that is being unpacked into. Nothing is written through a symbolic link below it: one that is in the way is
 * replaced, and since a folder never is, a folder that was checked once stays one.
 */
export class Destination {
  readonly #root: string;
  readonly #folders = new Set(['.']);
  /** Folders that their owner may not write to get their modes last. */
  readonly #closed: Array<[path: Buffer, mode: number]> = [];

  constructor(root: string) {
    mkdirSync(root, { recursive: true });
    this.#root = root;
  }

  folder(name: string, mode = 0o777): void {
    if (this.#folders.has(name)) return;
    const path = this.#place(name);
    try {
      mkdirSync(path, mode | OWNER);
    } catch (error) {
      if (!exists(error)) throw error;
      if (!lstatSync(path).isDirectory()) {
        unlinkSync(path);
        mkdirSync(path, mode | OWNER);
      }
    }
    this.#folders.add(name);
    if ((mode & OWNER) !== OWNER) this.#closed.unshift([path, mode]);
  }

  /** Returns the new file's descriptor. */
  file(name: string, mode: number): number {
    return this.#replace(name, (path) => openSync(path, 'wx', mode));
  }

  link(name: string, target: string): void {
    this.#replace(name, (path) => symlinkSync(bytesOf(target), path));
  }

  finish(): void {
    for (const [path, mode] of this.#closed) chmodSync(path, mode);
  }

  /** Makes the folders above a name. */
  #place(name: string): Buffer {
    if (name.split('/').some((part) => part === '' || part === '.' || part === '..')) {
      throw new Error(`The archive has the name ${JSON.stringify(name)}, which is not below its folder.`);
    }
    this.folder(posix.dirname(name));
    return pathOf(this.#root, name);
  }

  #replace<T>(name: string, create: (path: Buffer) => T): T {
    const path = this.#place(name);
    try {
      return create(path);
    } catch (error) {
      if (!exists(error)) throw error;
      if (lstatSync(path).isDirectory()) throw new Error(`The folder ${JSON.stringify(name)} is in the way of a file.`);
      unlinkSync(path);
      return create(path);
    }
  }
}
