import type { Command } from 'commander';
import type { RunFilter } from '../../protocol/run-filter.ts';
import { runTable } from '../../views/text/runs.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import * as parse from '../run-filter.ts';
import { print, printJson } from '../terminal.ts';

interface Options extends Omit<RunFilter, 'phases'> {
  limit: number;
  phase?: string[];
}

async function list({ limit, phase, workflow, selector, since }: Options, command: Command): Promise<void> {
  const { connect, listRuns } = await import('../cluster/index.ts');
  const access = connect(globalsOf(command));
  const filter = { phases: phase, workflow, selector, since };
  const runs = await listRuns(access, limit, filter);
  const such = Object.values(filter).some(Boolean) ? 'such ' : '';
  if (wantsJson(command)) printJson(runs);
  else if (runs.length > 0) print(runTable(runs, Date.now()));
  else print([`No ${such}Runs in the namespace "${access.cluster.namespace}".`], process.stderr);
}

export function registerList(program: Command): void {
  program
    .command('list')
    .description('list Runs, newest first, deleted ones included')
    .option('--limit <count>', 'how many to show', positiveInteger, 50)
    .option('--phase <phases>', 'only Runs in one of these phases, such as Failed,Cancelled', parse.phases)
    .option('--workflow <name>', 'only Runs of this Workflow')
    .option('-l, --selector <selector>', 'only Runs with these labels, such as team=web,branch!=main', parse.selector)
    .option('--since <when>', 'only Runs created since a time, or within a duration such as 2h or 7d', (text) =>
      parse.timeSince(text, Date.now()),
    )
    .action(list);
}
