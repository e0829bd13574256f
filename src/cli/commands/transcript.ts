import { type Command, Option } from 'commander';
import { addAttemptOptions, type Selection, wantedOf } from '../attempt-options.ts';
import { globalsOf, wantsJson } from '../options.ts';

interface Options extends Selection {
  follow?: boolean;
  system?: boolean;
}

async function transcript(name: string, step: string, options: Options, command: Command): Promise<void> {
  const wanted = wantedOf(step, options);
  const { connect } = await import('../cluster/index.ts');
  const { writeTranscripts } = await import('../logs/transcripts.ts');
  await writeTranscripts(connect(globalsOf(command)), name, wanted, { ...options, asJson: wantsJson(command) });
}

export function registerTranscript(program: Command): void {
  const command = program
    .command('transcript')
    .description("show an agent's conversation turn by turn, with tokens and cost")
    .argument('<run>', "a Run's name or UID")
    .argument('<step>', 'a step, or an item as STEP[N]')
    .option('-f, --follow', 'go on until the attempt has ended');
  addAttemptOptions(command)
    .addOption(
      new Option('--stage <name>', "recovery's diagnosis of the attempt (default: the step's own work)").choices([
        'diagnose',
      ]),
    )
    .option('--system', 'show the system prompt whole')
    .action(transcript);
}
