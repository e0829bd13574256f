import { createHash, type Hash } from 'node:crypto';
import type { Repository } from './git.ts';

export const [TREE, SUBMODULE, LINK] = ['040000', '160000', '120000'];

/** What git knows a file by. */
export interface Version {
  mode: string;
  id: string;
}

/** By path, whose bytes are read as latin1. */
export type Listing = Map<string, Version>;

export const hashFor = ({ format }: Repository, type: string, bytes: number): Hash =>
  createHash(format).update(`${type} ${bytes}\0`);

function listingOf(records: string[], idAt: number): Listing {
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const fields = record.slice(0, tab).split(' ');
      return [record.slice(tab + 1), { mode: fields[0] ?? '', id: fields[idAt] ?? '' }];
    }),
  );
}

/** A commit's files, and the ids of the trees that they were read from. */
export async function readCommit(repository: Repository, commit = ''): Promise<{ files: Listing; trees: string[] }> {
  if (!commit) return { files: new Map(), trees: [] };
  const all = [...listingOf(await repository.records(['ls-tree', '-r', '-t', '-z', commit]), 2)];
  return {
    files: new Map(all.filter(([, { mode }]) => mode !== TREE)),
    trees: [commit, `${commit}^{tree}`, ...all.flatMap(([, { mode, id }]) => (mode === TREE ? id : []))],
  };
}

export async function readStaged(repository: Repository): Promise<Listing> {
  const env = { GIT_INDEX_FILE: `${repository.theirs}/index` };
  return listingOf(await repository.records(['ls-files', '--stage', '-z'], { env }), 1);
}

export async function sizesOf(repository: Repository, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const text = await repository.text(['cat-file', '--batch-check=%(objectsize)'], { input: `${ids.join('\n')}\n` });
  const sizes = text.split('\n');
  return new Map(ids.map((id, at) => [id, Number(sizes[at])]));
}

/**
 * Reads objects, and checks each against its name. git does not, so a step could otherwise rewrite what the starting
 * commit seems to hold.
 */
export async function checkObjects(repository: Repository, names: string[], take?: (id: string, data: Buffer) => void) {
  if (names.length === 0) return;
  let [parts, length, needed]: [Buffer[], number, number] = [[], 0, 0];
  for await (const chunk of repository.stream(['cat-file', '--batch'], { input: `${names.join('\n')}\n` })) {
    parts.push(chunk);
    length += chunk.length;
    if (length < needed) continue;
    let rest = Buffer.concat(parts);
    for (let line = rest.indexOf('\n'); line >= 0; line = rest.indexOf('\n')) {
      const [id = '', type = '', size] = rest.toString('latin1', 0, line).split(' ');
      if (size === undefined) throw new Error(`The object ${id} of the starting commit is no longer in .git.`);
      needed = line + 2 + Number(size);
      if (rest.length < needed) break;
      const data = rest.subarray(line + 1, needed - 1);
      if (hashFor(repository, type, data.length).update(data).digest('hex') !== id)
        throw new Error(`The object ${id} of the starting commit has been altered in .git.`);
      take?.(id, data);
      [rest, needed] = [rest.subarray(needed), 0];
    }
    [parts, length] = [[rest], rest.length];
  }
}
