import type { Command } from 'commander';
import { parseTaskKey } from '../../views/steps.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import { print, printJson, warn, writeExactly } from '../terminal.ts';

interface Options {
  visit?: number;
  attempt?: number;
  path?: string;
  stat?: boolean;
}

async function diff(given: string, key: string, { visit, attempt, path, stat }: Options, command: Command) {
  const { connect, readStartedRun } = await import('../cluster/index.ts');
  const { readDiffs } = await import('../cluster/diffs.ts');
  const { findDiffs } = await import('../../views/diffs.ts');
  const { caveatsOf, diffLines, statLines } = await import('../../views/text/diffs.ts');
  const { asJson, atPath, patchOf, requireOnePatch } = await import('../diff-output.ts');
  const access = connect(globalsOf(command));
  const { run, events } = await readStartedRun(access, given);
  const all = findDiffs(events, { ...parseTaskKey(key), visit, attempt });
  const diffs = path === undefined ? all : atPath(all, path);
  const isPatch = !wantsJson(command) && !stat && !process.stdout.isTTY;
  if (isPatch) requireOnePatch(diffs);
  const read = await readDiffs(access.records, run.uid, diffs);
  if (diffs.some((it) => 'missing' in it)) process.exitCode = 1;
  if (wantsJson(command)) return printJson(read.map((it) => asJson(it, !stat)));
  if (!isPatch) return print(read.flatMap((it) => ['', ...(stat ? statLines : diffLines)(it)]).slice(1));
  for (const it of read) if (it.files.length > 0) await writeExactly(process.stdout, patchOf(it));
  for (const caveat of diffs.flatMap(caveatsOf)) warn(caveat);
  if (diffs.every((it) => 'files' in it && it.files === 0)) print(['Nothing has changed.'], process.stderr);
}

export function registerDiff(program: Command): void {
  program
    .command('diff')
    .description('show what a step changed in its checkout; piped, as a patch for git apply')
    .argument('<run>', "a Run's name or UID")
    .argument('<step>', 'a step, an item as STEP[N], or a gate that shows a diff')
    .option('--stat', 'only list the changed files')
    .option('--visit <number>', 'this visit (default: the latest)', positiveInteger)
    .option('--attempt <number>', 'this attempt (default: the latest)', positiveInteger)
    .option('--path <folder>', 'only the checkout in this folder of /workspace')
    .action(diff);
}
