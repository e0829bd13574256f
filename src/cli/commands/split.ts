import type { Command } from 'commander';
import { proposedRuns } from '../../views/steps.ts';
import { globalsOf, wantsJson } from '../options.ts';
import { print, printJson, writeExactly } from '../terminal.ts';

async function split(name: string, step: string | undefined, _options: object, command: Command): Promise<void> {
  const { connect, readStartedRun } = await import('../cluster/index.ts');
  const { toYaml } = await import('../../nix/manifests.ts');
  const { events } = await readStartedRun(connect(globalsOf(command)), name);
  const items = proposedRuns(events, step);
  if (wantsJson(command)) printJson({ apiVersion: 'v1', kind: 'List', items });
  // A model wrote some of it, so a terminal gets its control characters spelt out.
  else if (process.stdout.isTTY) print(toYaml(items).trimEnd().split('\n'));
  else await writeExactly(process.stdout, toYaml(items));
}

export function registerSplit(program: Command): void {
  program
    .command('split')
    .description('print the Runs that a split verdict proposed, for kubectl apply -f -')
    .argument('<run>', "a Run's name or UID")
    .argument('[step]', 'a step (default: all)')
    .action(split);
}
