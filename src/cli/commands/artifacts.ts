import type { Command } from 'commander';
import { artifactsOf, findArtifact } from '../../views/artifacts.ts';
import { parseTaskKey, requireStep, workflowOf } from '../../views/steps.ts';
import { artifactTable } from '../../views/text/artifacts.ts';
import { plural } from '../../views/text/format.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

interface Options {
  to?: string;
  visit?: number;
}

type Arguments = [run: string, key: string | undefined, name: string | undefined, options: Options, command: Command];

async function artifacts(...[given, key, name, { to, visit }, command]: Arguments): Promise<void> {
  if ((name === undefined) !== (to === undefined) || to === '')
    throw new Error('To download an artifact, give its step, its name and a folder: RUN STEP NAME --to DIR.');
  const task = key === undefined ? undefined : parseTaskKey(key);
  const { connect, readStartedRun } = await import('../cluster/index.ts');
  const access = connect(globalsOf(command));
  const { run, events } = await readStartedRun(access, given);
  if (task && name !== undefined && to !== undefined) {
    const found = findArtifact(events, { ...task, name, visit });
    const { download } = await import('../cluster/artifacts.ts');
    // One item alone needs no numbered folder.
    const archives = task.item === undefined ? found : found.map((it) => ({ ...it, item: undefined }));
    await download(access.records, run.uid, archives, to);
    const count = found.reduce((sum, { files }) => sum + files, 0);
    return wantsJson(command) ? printJson(found) : print([`Unpacked ${plural(count, 'file')} into ${to}.`]);
  }
  if (task) requireStep(workflowOf(events), task.step);
  const listed = artifactsOf(events, visit).filter(
    ({ step, item }) => step === (task?.step ?? step) && item === (task?.item ?? item),
  );
  if (wantsJson(command)) printJson(listed);
  else if (listed.length > 0) print(artifactTable(listed));
  else print([`No artifacts${key ? ` of "${key}"` : ''} in the Run "${run.name}".`], process.stderr);
}

export function registerArtifacts(program: Command): void {
  program
    .command('artifacts')
    .description("list a Run's artifacts, or download one")
    .argument('<run>', "a Run's name or UID")
    .argument('[step]', 'a step, or an item as STEP[N] (default: all)')
    .argument('[name]', 'the artifact to download')
    .option('--to <dir>', 'the folder to unpack it into, over what is there')
    .option('--visit <number>', 'this visit (default: the latest)', positiveInteger)
    .action(artifacts);
}
