import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { nameOf, pathOf } from './names.ts';

/** What an archive holds. Sockets, pipes and devices are left out. */
export interface Member {
  /** Relative to the folder that was listed. */
  name: string;
  type: 'File' | 'Directory' | 'SymbolicLink';
  mode: number;
  size: number;
  mtime: Date;
  target?: string;
}

/** The names in a folder, in an order that does not depend on the file system. */
export const namesIn = (folder: string | Buffer): string[] =>
  readdirSync(folder, { encoding: 'buffer' }).sort(Buffer.compare).map(nameOf);

/** These names in `folder`, each followed by all that is below it. Symbolic links are never followed. */
export function* membersOf(folder: string, names: string[] = namesIn(folder)): Generator<Member> {
  for (const name of names) {
    const path = pathOf(folder, name);
    const stats = lstatSync(path);
    const member = { name, mode: stats.mode & 0o777, size: 0, mtime: stats.mtime };
    if (stats.isFile()) yield { ...member, type: 'File', size: stats.size };
    if (stats.isSymbolicLink()) yield { ...member, type: 'SymbolicLink', target: nameOf(readlinkSync(path, 'buffer')) };
    if (!stats.isDirectory()) continue;
    yield { ...member, type: 'Directory' };
    yield* membersOf(
      folder,
      namesIn(path).map((child) => `${name}/${child}`),
    );
  }
}
