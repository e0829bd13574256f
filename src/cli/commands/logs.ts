import { type Command, Option } from 'commander';
import type { Stage } from '../../protocol/ids.ts';
import { addAttemptOptions, type Selection, wantedOf } from '../attempt-options.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';

interface Options extends Selection {
  follow?: boolean;
  timestamps?: boolean;
}

const STAGES: Stage[] = ['checkout', 'inspect', 'diagnose', 'fix'];

async function logs(name: string, step: string | undefined, options: Options, command: Command): Promise<void> {
  const { follow = false, timestamps = false, item, visit, attempt, stage, call } = options;
  if (step === undefined && (visit || attempt || stage || call || item !== undefined))
    throw new Error('--item, --visit and --attempt need a step, as do --stage and --call.');
  const wanted = step === undefined ? undefined : wantedOf(step, options);
  const { connect } = await import('../cluster/index.ts');
  const { LogReader } = await import('../logs/stream.ts');
  const { writeBytes, writeJsonLines, writePrefixed } = await import('../logs/write.ts');
  const reader = new LogReader(connect(globalsOf(command)), follow);
  const outputs = wanted ? reader.step(name, wanted) : reader.all(name);
  if (wantsJson(command)) await writeJsonLines(outputs);
  else await (step === undefined ? writePrefixed : writeBytes)(outputs, timestamps);
}

export function registerLogs(program: Command): void {
  const command = program
    .command('logs')
    .description("write a step's exact stdout and stderr, or the lines of all steps")
    .argument('<run>', "a Run's name or UID")
    .argument('[step]', 'a step, or an item as STEP[N] (default: every attempt of every step, with prefixes)')
    .option('-f, --follow', 'go on until the attempt, or without a step the Run, has ended');
  addAttemptOptions(command)
    .addOption(new Option('--stage <name>', "this stage of the attempt (default: the step's own work)").choices(STAGES))
    .addOption(
      new Option('--call <number>', "this capsule call or MCP server of the visit's agent, counted from 1")
        .argParser(positiveInteger)
        .conflicts(['stage', 'attempt']),
    )
    .option('--timestamps', 'begin each line with the time at which it was written')
    .action(logs);
}
