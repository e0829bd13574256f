import { type Command, Option } from 'commander';
import { USAGE_GROUPINGS, type UsageQuery } from '../../protocol/usage-report.ts';
import { unpricedNote, usageTable } from '../../views/text/usage.ts';
import { globalsOf, wantsJson } from '../options.ts';
import { timeSince } from '../run-filter.ts';
import { print, printJson } from '../terminal.ts';

async function usage({ by, since, workflow }: UsageQuery, command: Command): Promise<void> {
  const { connect } = await import('../cluster/index.ts');
  const { cluster, records } = connect(globalsOf(command));
  const report = await records.usage({ by, since, workflow });
  const such = since || workflow ? 'such ' : '';
  if (wantsJson(command)) printJson(report);
  else if (report.rows.length > 0) print([...usageTable(report), ...unpricedNote(report)]);
  else print([`No ${such}model calls in the namespace "${cluster.namespace}".`], process.stderr);
}

export function registerUsage(program: Command): void {
  program
    .command('usage')
    .description("sum the tokens and the cost of the namespace's Runs, deleted ones included")
    .addOption(new Option('--by <what>', 'what a row stands for').choices(USAGE_GROUPINGS).default('workflow'))
    .option('--workflow <name>', 'only Runs of this Workflow, with their child Runs')
    .option('--since <when>', 'only calls made since a time, or within a duration such as 2h or 7d', (text) =>
      timeSince(text, Date.now()),
    )
    .action(usage);
}
