import type { Command } from 'commander';
import type { Run } from '../../api/run.ts';
import type { Access } from '../cluster/index.ts';
import { suggestion, wantsJson } from '../options.ts';
import { INTERRUPTED_EXIT, print, printJson } from '../terminal.ts';

/** Follows a Run that was just created and sets the exit code, or with `detach` only names it. */
export async function attend(access: Access, created: Run, command: Command, detach = false): Promise<void> {
  const { name, uid } = created.metadata;
  if (detach) return wantsJson(command) ? printJson(created) : print([name]);

  const suggest = (verb: string) => suggestion(access.cluster.options, verb, name);
  const goesOn = () =>
    print(
      ['', `The Run goes on. To look at it: ${suggest('get')}`, `To cancel it: ${suggest('cancel')}`],
      process.stderr,
    );
  process.once('SIGINT', () => {
    goesOn();
    process.exit(INTERRUPTED_EXIT);
  });

  const { Screen } = await import('./screen.ts');
  const { watchRun } = await import('./watch.ts');
  const { currentSummary } = await import('../cluster/summary.ts');
  const screen = new Screen(wantsJson(command) ? process.stderr : process.stdout);
  const phase = await watchRun(access, created, screen).catch((error: Error) => {
    throw new Error(`Created the Run "${name}", but cannot follow it. ${error.message}`);
  });
  if (wantsJson(command)) printJson(await currentSummary(access, uid));
  if (phase === 'Failed') screen.print([`To see why: ${suggest('why')}`]);
  if (phase !== 'Succeeded') process.exitCode = 1;
}
