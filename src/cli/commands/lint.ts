import type { Command } from 'commander';
import { plural } from '../../api/text.ts';
import type { LoadedWorkflow } from '../manifests/load.ts';
import { wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

/** The one valid Workflow of a file, or an Error with what `sluice lint` says about it. */
export async function loadWorkflow(file: string, name?: string): Promise<LoadedWorkflow> {
  return (await import('../manifests/load.ts')).loadWorkflow(file, name);
}

async function lint(files: string[], options: { libraryNamespace?: string }, command: Command): Promise<void> {
  const { formatMessage, lintFiles } = await import('../manifests/lint.ts');
  const { messages, workflows, runs, triggers } = await lintFiles(files, options.libraryNamespace);
  const errors = messages.filter(({ severity }) => severity === 'error').length;
  const warnings = messages.length - errors;
  if (errors > 0) process.exitCode = 1;
  if (wantsJson(command))
    return printJson({ workflows, runs, ...(triggers > 0 && { triggers }), errors, warnings, messages });
  const kinds = [
    plural(workflows, 'Workflow'),
    plural(runs, 'Run'),
    ...(triggers > 0 ? [plural(triggers, 'Trigger')] : []),
  ];
  const checked = `${kinds.slice(0, -1).join(', ')} and ${kinds.at(-1)}`;
  print([...messages.map(formatMessage), `${checked}: ${plural(errors, 'error')}, ${plural(warnings, 'warning')}.`]);
}

export function registerLint(program: Command): void {
  program
    .command('lint')
    .description('check Workflows, Runs and Triggers as the cluster would, without one')
    .argument('<file...>', 'YAML or JSON manifests, FLAKE or FLAKE#NAME; "-" is standard input')
    .option('--library-namespace <name>', 'the namespace whose Workflows every other may name')
    .action(lint);
}
