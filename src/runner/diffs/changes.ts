import { LIMITS } from '../../api/limits.ts';
import type { ChangedFile } from '../../protocol/diffs.ts';
import { causeOf } from '../util.ts';
import type { Repository } from './git.ts';
import type { FindSecrets } from './mask.ts';
import { asText, shownName } from './names.ts';
import { checkObjects, hashFor, SUBMODULE, sizesOf } from './objects.ts';
import { readSections, type Section } from './sections.ts';
import { type Scope, type Survey, type Suspect, survey } from './survey.ts';

const CHANGES: Record<string, ChangedFile['change']> = { A: 'added', D: 'deleted', R: 'renamed' };

/** A changed file before it is masked. `text` is its patch, as latin1. */
export interface Change {
  file: ChangedFile;
  text: string;
  stamp: string;
  /** A binary patch is compressed, so its secrets have to be looked for in the file. */
  hasBinarySecret?: boolean;
}

export interface Findings {
  diverging: string[];
  notes: string[];
}

interface Wanted extends Scope {
  /** A submodule's path, with its slash. */
  prefix: string;
  find: FindSecrets | undefined;
}

/** Gives git an index in which only the suspects have to be looked at. */
async function writeIndex(repository: Repository, { base, submodules }: Survey, shown: Map<string, Suspect>) {
  const same = [...base].filter(([path]) => !shown.has(path));
  const entries = [
    ...same.map(([path, { mode, id }]) => `${mode} ${submodules.get(path)?.head ?? id}\t${path}\0`),
    ...[...shown].flatMap(([path, { now, ids }]) => (now ? `${now.mode} ${ids[0]}\t${path}\0` : [])),
  ];
  await repository.text(['update-index', '-z', '--index-info'], { input: entries.join('') });
  // A new file may have displaced an entry, by lying below it or in the place of its folder.
  const kept = new Set(await repository.records(['ls-files', '-z']));
  const input = same.flatMap(([path]) => (kept.has(path) ? `${path}\0` : [])).join('');
  await repository.text(['update-index', '-z', '--assume-unchanged', '--stdin'], { input });
}

function fileOf({ status, modes, path, from, added, removed, isBinary, text }: Section, prefix: string): ChangedFile {
  return {
    path: shownName(prefix + path),
    change: CHANGES[status] ?? 'modified',
    ...(from !== undefined && { from: shownName(prefix + from) }),
    ...(status !== 'A' && status !== 'D' && modes[0] !== modes[1] && { modes }),
    added,
    removed,
    ...(isBinary && { isBinary }),
    ...(text === undefined && { omitted: 'large' }),
  };
}

async function* ownChanges(repository: Repository, found: Survey, wanted: Wanted): AsyncGenerator<Change> {
  const { folder, suspects, submodules, base, trees } = found;
  const { prefix, find, isThorough } = wanted;
  const blobOf = ({ before }: Suspect) => (before && before.mode !== SUBMODULE ? [before.id] : []);
  const sizes = await sizesOf(repository, [...suspects.values()].flatMap(blobOf));
  const isLarge = ({ before, now }: Suspect) =>
    Math.max(now?.bytes ?? 0, sizes.get(before?.id ?? '') ?? 0) > LIMITS.diffFileBytes;
  const shown = new Map([...suspects].filter(([, it]) => !it.isUnreadable && !isLarge(it)));

  const hadSecret = new Set<string>();
  const isSecret = (data: Buffer) => find !== undefined && find(data).length > 0;
  await checkObjects(repository, [...(isThorough ? trees : []), ...[...shown.values()].flatMap(blobOf)], (id, data) => {
    if (sizes.has(id) && isSecret(data)) hadSecret.add(id);
  });

  const printed = new Set<string>();
  if (shown.size > 0 || [...submodules].some(([path, { head }]) => head !== base.get(path)?.id)) {
    // The starting commit's attributes may say how line ends are stored. A step's own must not alter what is shown.
    const hasOwnRules = [...suspects].some(
      ([path, { before, ids }]) => /(^|\/)\.gitattributes$/.test(path) && !ids.includes(before?.id ?? ''),
    );
    repository.setAttributes(hasOwnRules ? '!diff -text -crlf -ident !eol !working-tree-encoding' : '!diff');
    await writeIndex(repository, found, shown);
    const start = wanted.base || hashFor(repository, 'tree', 0).digest('hex');
    // git gives the names of a rename no prefix.
    const naming = [
      `--src-prefix=a/${asText(prefix)}`,
      `--dst-prefix=b/${asText(prefix)}`,
      prefix ? '--no-renames' : '-M',
    ];
    const args = ['diff', '-z', '--raw', '--patch', '--binary', '--ignore-submodules=dirty', ...naming, start, '--'];
    for await (const section of readSections(repository.stream(args))) {
      const { path, from = path, isBinary, text = '' } = section;
      const now = shown.get(path)?.now;
      const hasBinarySecret =
        isBinary && (hadSecret.has(base.get(from)?.id ?? '') || (now && isSecret(folder.read(path, now))));
      printed.add(path);
      yield { file: fileOf(section, prefix), text, stamp: now?.stamp ?? '', hasBinarySecret };
    }
  }

  for (const [path, suspect] of suspects) {
    const { before, now, isUnreadable } = suspect;
    // What git did not print is the same once converted, is renamed, or is new under a name that git refuses.
    if (printed.has(path) || (shown.has(path) && before)) continue;
    const change = before ? (now || isUnreadable ? 'modified' : 'deleted') : 'added';
    const omitted = isLarge(suspect) ? 'large' : 'unreadable';
    const file = { path: shownName(prefix + path), change, added: 0, removed: 0, omitted } as const;
    yield { file, text: '', stamp: now?.stamp ?? '' };
  }
}

/** Every file that differs from the starting commit, those in submodules included. */
export async function* changesOf(repository: Repository, wanted: Wanted, findings: Findings): AsyncGenerator<Change> {
  const found = await survey(repository, wanted);
  findings.notes.push(...found.notes);
  for (const name of found.diverging) findings.diverging.push(shownName(wanted.prefix) + name);
  yield* ownChanges(repository, found, wanted);
  for (const [path, { repository: own }] of found.submodules) {
    const [base, prefix] = [found.base.get(path)?.id ?? '', `${wanted.prefix}${path}/`];
    const except = wanted.except.flatMap((it) => (it.startsWith(`${path}/`) ? it.slice(path.length + 1) : []));
    try {
      yield* changesOf(own, { ...wanted, base, prefix, except }, findings);
    } catch (error) {
      repository.tools.signal.throwIfAborted();
      findings.notes.push(`What changed in the submodule ${shownName(prefix)} is not known. ${causeOf(error)}`);
    }
  }
}
