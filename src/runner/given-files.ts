import { lstatSync, mkdirSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import type { GivenFile } from '../protocol/environment.ts';
import { causeOf } from './util.ts';

const isLinkInto = (folder: string, path: string) =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() && dirname(readlinkSync(path)) === folder;

/** Removes the links that `linkFiles` made, in this attempt or in one whose Pod was lost. */
export function unlinkFiles(files: GivenFile[]): void {
  for (const { source, link } of files) {
    try {
      if (link && isLinkInto(dirname(source), link)) rmSync(link);
    } catch {
      // The command has changed the folder. The link points to nothing in any other Pod.
    }
  }
}

/** Puts a step's files in place, or says why one cannot be. */
export function linkFiles(files: GivenFile[]): string | undefined {
  unlinkFiles(files);
  for (const { source, missing, link } of files) {
    if (!statSync(source, { throwIfNoEntry: false })?.isFile()) return missing;
    if (!link) continue;
    try {
      mkdirSync(dirname(link), { recursive: true });
      if (lstatSync(link, { throwIfNoEntry: false }))
        return `The file ${JSON.stringify(link)} exists already. Give it another path in "files".`;
      symlinkSync(source, link);
    } catch (error) {
      return `The file ${JSON.stringify(link)} could not be made: ${causeOf(error)}`;
    }
  }
  return undefined;
}
