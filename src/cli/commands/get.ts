import type { Command } from 'commander';
import { artifactsOf } from '../../views/artifacts.ts';
import { itemsOf } from '../../views/items.ts';
import { artifactLines } from '../../views/text/artifacts.ts';
import { runDetails } from '../../views/text/runs.ts';
import { globalsOf, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

async function get(name: string, _options: object, command: Command): Promise<void> {
  const { connect, readRun } = await import('../cluster/index.ts');
  const { summaryFrom } = await import('../cluster/summary.ts');
  const access = connect(globalsOf(command));
  const recorded = await readRun(access, name);
  const run = await summaryFrom(access, recorded);
  if (wantsJson(command)) return printJson(run);
  const { events } = recorded;
  const { evidenceLines } = await import('../cluster/evidence.ts');
  const evidence = await Promise.all(
    (run.status.gates ?? []).map((gate) => evidenceLines(access, run, gate, { events })),
  );
  print([...runDetails(run, Date.now(), itemsOf(events), evidence), ...artifactLines(artifactsOf(events))]);
}

export function registerGet(program: Command): void {
  program
    .command('get')
    .description("show a Run's steps, items, open gates with their evidence, artifacts and outputs")
    .argument('<run>', "a Run's name or UID")
    .action(get);
}
