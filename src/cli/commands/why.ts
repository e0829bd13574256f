import type { Command } from 'commander';
import { explanationLines } from '../../views/text/why.ts';
import { globalsOf, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

async function why(name: string, step: string | undefined, _options: object, command: Command): Promise<void> {
  const { connect, readStartedRun } = await import('../cluster/index.ts');
  const { explainRun, explainStep } = await import('../../views/why/explain.ts');
  const { events } = await readStartedRun(connect(globalsOf(command)), name);
  const answer = step === undefined ? explainRun(events) : explainStep(events, step);
  if (wantsJson(command)) printJson(answer);
  else print(explanationLines([answer].flat()));
}

export function registerWhy(program: Command): void {
  program
    .command('why')
    .description('show the edges and values that made a step run, wait or be skipped')
    .argument('<run>', "a Run's name or UID")
    .argument('[step]', 'a step, or an item as STEP[N] (default: all)')
    .action(why);
}
