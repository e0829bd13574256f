import { lstatSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { type Member, membersOf, namesIn } from './members.ts';
import { pathOf } from './names.ts';

const WILDCARD = /[*?[{]/;

export interface Selection {
  folder: string;
  members: Member[];
}

function statOf(path: string) {
  try {
    return statSync(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** Node's own `glob` loses names that are not UTF-8. This follows no symbolic link, and gives some names twice. */
function* matches(folder: string, above: string, [pattern, ...rest]: string[]): Generator<string> {
  if (pattern === undefined) return above ? yield above : yield* namesIn(folder);
  if (above && !lstatSync(pathOf(folder, above)).isDirectory()) return;
  if (pattern === '**') yield* matches(folder, above, rest);
  // What ends in ** is the whole folder, which has just been given.
  if (pattern === '**' && rest.length === 0) return;
  for (const name of namesIn(pathOf(folder, above))) {
    if (name === pattern || posix.matchesGlob(name, pattern))
      yield* matches(folder, posix.join(above, name), pattern === '**' ? [pattern, ...rest] : rest);
  }
}

/**
 * What an absolute path stands for: a folder's contents, a file under its own name, or a glob's matches, named from its
 * last folder without a wildcard. A name that exists is no wildcard. Undefined if there is nothing.
 */
export function select(path: string): Selection | undefined {
  const stats = statOf(path);
  if (stats?.isDirectory()) return { folder: path, members: [...membersOf(path)] };
  const parts = path.split('/');
  const first = parts.findIndex((part, at) => WILDCARD.test(part) && !statOf(parts.slice(0, at + 1).join('/')));
  const folder = parts.slice(0, first).join('/') || '/';
  if (first < 0) return stats?.isFile() ? { folder, members: [...membersOf(folder, parts.slice(-1))] } : undefined;
  if (!statOf(folder)?.isDirectory()) return undefined;
  const found = membersOf(folder, [...matches(folder, '', parts.slice(first))]);
  const members = [...new Map(found.map((member) => [member.name, member])).values()];
  return members.length > 0 ? { folder, members } : undefined;
}
