import { type Command, Option } from 'commander';
import type { Stage } from '../../protocol/ids.ts';
import type { Wanted } from '../../views/attempts.ts';
import { parseTaskKey } from '../../views/steps.ts';
import { globalsOf, positiveInteger, wantsJson, wholeNumber } from '../options.ts';

interface Options extends Omit<Wanted, 'step'> {
  follow?: boolean;
  timestamps?: boolean;
}

const STAGES: Stage[] = ['checkout', 'inspect', 'diagnose', 'fix'];

async function logs(name: string, step: string | undefined, options: Options, command: Command): Promise<void> {
  const { follow = false, timestamps = false, item, visit, attempt, stage, call } = options;
  if (step === undefined && (visit || attempt || stage || call || item !== undefined))
    throw new Error('--item, --visit and --attempt need a step, as do --stage and --call.');
  const task = step === undefined ? undefined : parseTaskKey(step);
  if ((task?.item ?? item) !== (item ?? task?.item) || (task?.call ?? call) !== (call ?? task?.call))
    throw new Error(`"${step}" and --item or --call name different things. Give one of them.`);
  const { connect } = await import('../cluster/index.ts');
  const { LogReader } = await import('../logs/stream.ts');
  const { writeBytes, writeJsonLines, writePrefixed } = await import('../logs/write.ts');
  const reader = new LogReader(connect(globalsOf(command)), follow);
  const outputs = task ? reader.step(name, { item, visit, attempt, stage, call, ...task }) : reader.all(name);
  if (wantsJson(command)) await writeJsonLines(outputs);
  else await (step === undefined ? writePrefixed : writeBytes)(outputs, timestamps);
}

export function registerLogs(program: Command): void {
  program
    .command('logs')
    .description("write a step's exact stdout and stderr, or the lines of all steps")
    .argument('<run>', "a Run's name or UID")
    .argument('[step]', 'a step, or an item as STEP[N] (default: every attempt of every step, with prefixes)')
    .option('-f, --follow', 'go on until the attempt, or without a step the Run, has ended')
    .option('--item <number>', 'this item of a forEach, counted from 0 (default: all, in order)', wholeNumber)
    .option('--visit <number>', 'this visit (default: the latest)', positiveInteger)
    .option('--attempt <number>', 'this attempt of the visit (default: the latest)', positiveInteger)
    .addOption(new Option('--stage <name>', "this stage of the attempt (default: the step's own work)").choices(STAGES))
    .addOption(
      new Option('--call <number>', "this capsule call or MCP server of the visit's agent, counted from 1")
        .argParser(positiveInteger)
        .conflicts(['stage', 'attempt']),
    )
    .option('--timestamps', 'begin each line with the time at which it was written')
    .action(logs);
}
