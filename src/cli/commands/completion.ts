import { Argument, type Command } from 'commander';
import type { GlobalOptions } from '../options.ts';
import { globalsOf } from '../options.ts';

// @bomb.sh/tab cannot serve here: its handlers cannot wait for the cluster, and see neither the Run nor the namespace.
// Each script asks `sluice __complete`, and falls back on file names when that has nothing to offer.
const SCRIPTS: Record<string, string> = {
  bash: `_sluice() {
  local IFS=$'\\n' words
  IFS=' ' read -ra words <<<"\${COMP_LINE:0:COMP_POINT}."
  local last=$((\${#words[@]} - 1))
  COMPREPLY=($(sluice __complete -- "\${words[@]:1:last-1}" "\${words[last]%.}" 2>/dev/null))
}
complete -o default -F _sluice sluice
`,
  zsh: `#compdef sluice
_sluice() {
  local -a found
  found=(\${(f)"$(sluice __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _sluice ]]; then _sluice; else compdef _sluice sluice; fi
`,
  fish: `function __sluice_complete
  set -l current (commandline -ct)
  set -l found (sluice __complete -- (commandline -opc)[2..] "$current" 2>/dev/null)
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path "$current"; end
end
complete -c sluice -f -a '(__sluice_complete)'
`,
};

const PATIENCE_MS = 3000;

interface Position {
  command: Command;
  operands: string[];
  /** By the options' names in camel case. */
  values: Record<string, string>;
  /** The option whose value comes next. */
  pending?: string;
}

function advance({ pending, ...position }: Position, word: string): Position {
  const { command, operands, values } = position;
  if (pending) return { ...position, values: { ...values, [pending]: word } };
  if (word.startsWith('-')) {
    const [flag, value] = word.split(/=(.*)/);
    const option = command.options.find(({ long, short }) => flag === long || flag === short);
    if (!option?.required) return position;
    const waiting = { ...position, pending: option.attributeName() };
    return value === undefined ? waiting : advance(waiting, value);
  }
  const child = command.commands.find((each) => each.name() === word);
  return child ? { ...position, command: child } : { ...position, operands: [...operands, word] };
}

/** Names from the cluster for an argument such as `run`, given the operands before it. */
type Lookup = (argument: string, operands: string[], options: GlobalOptions) => Promise<string[]>;

const inCluster: Lookup = async (argument, [run], options) => {
  if (!/^(run|step|trigger|workflow\b.*)$/.test(argument)) return [];
  const cluster = new (await import('../cluster/cluster.ts')).Cluster(options);
  if (argument === 'step') return (run && (await cluster.run(run))?.status?.steps?.map(({ name }) => name)) || [];
  const list = argument === 'run' ? cluster.runs : argument === 'trigger' ? cluster.triggers : cluster.workflows;
  return (await list()).map(({ metadata }) => metadata.name);
};

async function candidates({ command, operands, values, pending }: Position, word: string, lookup: Lookup) {
  const help = command.createHelp();
  if (pending === 'output') return ['text', 'json'];
  if (pending) return command.options.find((option) => option.attributeName() === pending)?.argChoices ?? [];
  if (word.startsWith('-')) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  if (command.commands.length > 0) return help.visibleCommands(command).map((each) => each.name());
  const argument = command.registeredArguments[operands.length];
  if (!argument) return [];
  // Without a cluster there is nothing to offer, and no place to say why.
  return argument.argChoices ?? lookup(argument.name(), operands, { ...globalsOf(command), ...values }).catch(() => []);
}

/** What the last of `words` could become. */
export async function complete(program: Command, words: string[], lookup = inCluster): Promise<string[]> {
  const word = words.at(-1) ?? '';
  const position = words.slice(0, -1).reduce(advance, { command: program, operands: [], values: {} });
  const all = await candidates(position, word, lookup);
  // Names from the cluster go onto a command line unquoted.
  return all.filter((each) => each.startsWith(word) && /^[\w.-]+$/.test(each));
}

export function registerCompletion(program: Command): void {
  program
    .command('completion')
    .description('print the script that completes commands, options, Runs, steps and Triggers in a shell')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: string) => void process.stdout.write(SCRIPTS[shell] ?? ''));
  program
    .command('__complete', { hidden: true })
    .argument('[words...]')
    .action(async (words: string[]) => {
      // A cluster that does not answer must not hang the shell.
      setTimeout(() => process.exit(), PATIENCE_MS).unref();
      for (const word of await complete(program, words)) console.log(word);
    });
}
