import type { Command } from 'commander';
import { dollars, globalsOf, positiveInteger } from '../options.ts';
import { attend } from '../run/attend.ts';
import type { Submission } from '../run/source.ts';
import { label } from '../run-filter.ts';

interface Options extends Submission {
  detach?: boolean;
}

async function run(target: string, options: Options, command: Command): Promise<void> {
  const { submit } = await import('../run/submit.ts');
  const { access, run: created } = await submit(target, options, globalsOf(command));
  await attend(access, created, command, options.detach);
}

export function registerRun(program: Command): void {
  program
    .command('run')
    .description('start a Run, show its progress and ask at its gates')
    .argument(
      '<workflow|file>',
      'a Workflow in the cluster, a file with a Workflow or a Run, or FLAKE#NAME; "-" is standard input',
    )
    .option('--arg <name=value>', 'an argument; repeat it for a list', (pair, earlier: string[] = []) => [
      ...earlier,
      pair,
    ])
    .option('--label <key=value>', 'a label for the Run; repeat it for more', label)
    .option('--name <name>', "the Run's name (default: the Workflow's, with a random ending)")
    .option(
      '--budget-tokens <count>',
      "the most that its models may use; the Workflow's budget still holds",
      positiveInteger,
    )
    .option('--budget-usd <dollars>', 'the same in US dollars', dollars)
    .option('-d, --detach', "print the Run's name and return at once")
    .action(run);
}
