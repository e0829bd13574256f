import type { Command } from 'commander';
import { verdictTable } from '../../views/text/agents.ts';
import { globalsOf, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

async function verdicts(_options: object, command: Command): Promise<void> {
  const { connect } = await import('../cluster/index.ts');
  const { cluster, records } = connect(globalsOf(command));
  const counts = await records.verdicts();
  if (wantsJson(command)) printJson(counts);
  else if (counts.length > 0) print(verdictTable(counts));
  else print([`No verdicts in the namespace "${cluster.namespace}".`], process.stderr);
}

export function registerVerdicts(program: Command): void {
  program
    .command('verdicts')
    .description("tally recovery's verdicts by action, by source and by how the step then ended")
    .action(verdicts);
}
