import type { Command } from 'commander';
import { experienceLines } from '../../views/text/agents.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

interface Options {
  workflow?: string;
  limit: number;
}

async function experiences({ workflow, limit }: Options, command: Command): Promise<void> {
  const { connect } = await import('../cluster/index.ts');
  const { cluster, records } = connect(globalsOf(command));
  const found = await records.experiences(limit, workflow);
  const of = workflow ? ` of the Workflow "${workflow}"` : '';
  if (wantsJson(command)) printJson(found);
  else if (found.length > 0) print(experienceLines(found, Date.now()));
  else print([`No experiences${of} in the namespace "${cluster.namespace}".`], process.stderr);
}

export function registerExperiences(program: Command): void {
  program
    .command('experiences')
    .description('list the lessons that steps have posted, newest first')
    .option('--workflow <name>', "only those from this Workflow's Runs")
    .option('--limit <count>', 'how many to show', positiveInteger, 50)
    .action(experiences);
}
