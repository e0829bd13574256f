import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isWithin } from '../../api/text.ts';
import { CLONED_MARK } from '../../protocol/diffs.ts';
import { causeOf } from '../util.ts';
import { Folder, type Found, isDenied, parentOf } from './folder.ts';
import { Repository } from './git.ts';
import { asText, shownName } from './names.ts';
import { hashFor, type Listing, readCommit, readStaged, SUBMODULE, type Version } from './objects.ts';

/** So that signals and the operator are heard meanwhile. */
const FILES_PER_TURN = 200;

/** A file that may differ from the starting commit's. git has the last word, since it converts line ends. */
export interface Suspect {
  before?: Version;
  now?: Found;
  ids: string[];
  isUnreadable?: true;
}

export interface Survey {
  folder: Folder;
  base: Listing;
  /** What has to be checked before `base` can be trusted. */
  trees: string[];
  suspects: Map<string, Suspect>;
  /** The submodules that are checked out, and the commit that each is at. */
  submodules: Map<string, { repository: Repository; head: string }>;
  /** Files that are committed or staged in a version which is neither the starting commit's nor the folder's. */
  diverging: string[];
  notes: string[];
}

export interface Scope {
  base: string;
  /** Bytes as latin1. */
  except: string[];
  isThorough: boolean;
}

/** All that `git add --all` would take. The files that set git's rules count even if they ignore themselves. */
async function unignored(repository: Repository, except: string[], notes: string[], below = ''): Promise<string[]> {
  const own = except.flatMap((path) => (path.startsWith(below) ? asText(path.slice(below.length)) : []));
  const skipped = own.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
  const rules = ['--exclude-standard', '--exclude=!.gitignore', '--exclude=!.gitattributes', ...skipped];
  const found = await repository.records(['ls-files', '--others', '-z', ...rules], {
    folder: join(repository.folder, asText(below)),
    onWarning: (text) => notes.push(`Some files may be missing. git says: ${text}`),
  });
  const names = found.map((name) => below + name);
  // git does not enter a repository within the checkout, so that would be a place to hide files.
  const nested: string[][] = [];
  for (const name of names) if (name.endsWith('/')) nested.push(await unignored(repository, except, notes, name));
  return [...names.filter((name) => !name.endsWith('/')), ...nested.flat()];
}

/** What the checkout's latest commit and its index hold. */
async function recorded(repository: Repository, base: string, notes: string[]): Promise<Listing[]> {
  const committed = async () => {
    const head = repository.head();
    return head === base || !head ? [] : [(await readCommit(repository, head)).files];
  };
  const readings = await Promise.allSettled([committed(), readStaged(repository).then((it) => [it])]);
  return readings.flatMap((reading) => {
    if (reading.status === 'fulfilled') return reading.value;
    notes.push(`What is committed or staged cannot be read, and may differ from this: ${causeOf(reading.reason)}`);
    return [];
  });
}

function* rulesAbove(path: string): Generator<string> {
  for (let folder = parentOf(path); folder; folder = parentOf(folder)) yield `${folder}/.gitattributes`;
}

function submodulesOf(repository: Repository, folder: Folder, base: Listing): Survey['submodules'] {
  const submodules: Survey['submodules'] = new Map();
  for (const [path, { mode, id }] of base) {
    const place = join(repository.folder, asText(path));
    if (mode !== SUBMODULE || folder.folderChangedAt(path) === undefined || !existsSync(join(place, '.git'))) continue;
    const own = new Repository(place, id, repository.tools);
    submodules.set(path, { repository: own, head: own.head() ?? id });
  }
  return submodules;
}

/** Finds what may have changed in a checkout. Unless it is thorough, it reads only files written since the clone. */
export async function survey(repository: Repository, { base: commit, except, isThorough }: Scope): Promise<Survey> {
  const timeOf = (name: string) => statSync(join(repository.theirs, name), { throwIfNoEntry: false });
  const clonedAt = (!isThorough && timeOf(CLONED_MARK)?.mtimeMs) || 0;
  const isIndexAsCloned = (timeOf('index')?.ctimeMs ?? Infinity) < clonedAt;
  const [folder, notes]: [Folder, string[]] = [new Folder(repository), []];
  const { files: base, trees } = await readCommit(repository, commit).catch((error) => {
    throw new Error(`The starting commit can no longer be read from .git. ${causeOf(error)}`);
  });
  const submodules = submodulesOf(repository, folder, base);
  const foreign = [...except, ...submodules.keys()];
  const loose = new Set(await unignored(repository, foreign, notes));
  const listings = isIndexAsCloned ? [] : await recorded(repository, commit, notes);
  const tracked = new Set(listings.flatMap((listing) => [...listing.keys()]));
  const forced = [...tracked].filter((path) => !loose.has(path) && !base.has(path));
  const added = [...loose, ...forced, ...forced.flatMap((path) => [...rulesAbove(path)])].filter(
    (path) => !foreign.some((it) => isWithin(path, it)),
  );

  function suspectAt(path: string): Suspect | undefined {
    const before = base.get(path);
    if (before?.mode === SUBMODULE && folder.folderChangedAt(path) !== undefined) return undefined;
    const now = folder.find(path);
    if (!now) return before && { before, ids: [] };
    if (before?.mode === now.mode && now.changedAt < clonedAt) return undefined;
    const ids = folder.idsOf(path, now);
    return before?.mode === now.mode && before.id === ids[0] ? undefined : { before, now, ids };
  }

  const suspects = new Map<string, Suspect>();
  for (const [at, path] of [...new Set([...base.keys(), ...added])].entries()) {
    if (at % FILES_PER_TURN === 0) await nextTurn(undefined, { signal: repository.tools.signal });
    try {
      const suspect = suspectAt(path);
      if (suspect) suspects.set(path, suspect);
    } catch (error) {
      if (!isDenied(error)) throw error;
      suspects.set(path, { before: base.get(path), ids: [], isUnreadable: true });
    }
  }

  // `git add --intent-to-add` stages an empty file.
  const empty = hashFor(repository, 'blob', 0).digest('hex');
  function diverges(path: string, version: Version | undefined): boolean {
    const [before, suspect] = [base.get(path), suspects.get(path)];
    if (version?.id === before?.id && version?.mode === before?.mode) return false;
    if (!version) return !suspect || suspect.now !== undefined;
    if (version.mode === SUBMODULE) return version.id !== submodules.get(path)?.head;
    return !suspect?.ids.includes(version.id) && !(version.id === empty && !before && suspect);
  }
  const diverging = [...new Set([...base.keys(), ...tracked])]
    .filter((path) => listings.some((listing) => diverges(path, listing.get(path))))
    .map(shownName);
  return { folder, base, trees, suspects, submodules, diverging, notes };
}
