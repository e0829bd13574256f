import type { Command } from 'commander';
import { runTable } from '../../views/text/runs.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

async function list({ limit }: { limit: number }, command: Command): Promise<void> {
  const { connect, listRuns } = await import('../cluster/index.ts');
  const access = connect(globalsOf(command));
  const runs = await listRuns(access, limit);
  if (wantsJson(command)) printJson(runs);
  else if (runs.length > 0) print(runTable(runs, Date.now()));
  else print([`No Runs in the namespace "${access.cluster.namespace}".`], process.stderr);
}

export function registerList(program: Command): void {
  program
    .command('list')
    .description('list Runs, newest first, deleted ones included')
    .option('--limit <count>', 'how many to show', positiveInteger, 50)
    .action(list);
}
