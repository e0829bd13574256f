import type { Command } from 'commander';
import { parseTaskKey } from '../../views/steps.ts';
import { globalsOf } from '../options.ts';
import { INTERRUPTED_EXIT, print } from '../terminal.ts';

/** `+m` because there is no terminal to control jobs with. */
const shell = () => (process.stdin.isTTY ? ['sh', '-i', '+m'] : ['sh']);

async function debug(given: string, task: string, words: string[], _options: object, command: Command): Promise<void> {
  const { connect, readStartedRun } = await import('../cluster/index.ts');
  const { attach, debugManifest } = await import('../debug/session.ts');
  const access = connect(globalsOf(command));
  const { run } = await readStartedRun(access, given);
  const { step, item } = parseTaskKey(task);
  const stdin = words.length === 0;
  const debugOf = { name: run.uid, step, item, command: stdin ? shell() : words, stdin };
  const created = await access.cluster.createRun(debugManifest(run, debugOf));
  print([`Starting a Pod like that of ${task}, recorded as the Run "${created.metadata.name}".`], process.stderr);
  const cancel = () => access.cluster.patchRun(created, { spec: { cancel: true } });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => cancel().finally(() => process.exit(INTERRUPTED_EXIT)));
  }
  try {
    process.exitCode = await attach(access, created.metadata, debugOf);
  } finally {
    process.stdin.destroy();
  }
}

export function registerDebug(program: Command): void {
  program
    .command('debug')
    .description("run a shell or a command in a fresh Pod like a step's, with a copy of its workspace")
    .argument('<run>', "a Run's name or UID")
    .argument('<step>', 'a step, or an item as STEP[N]')
    .argument('[command...]', 'after "--": what to run in place of a shell')
    .action(debug);
}
