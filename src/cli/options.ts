import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_NAMESPACE } from '../api/names.ts';
import { quote } from '../protocol/shell.ts';

export interface GlobalOptions {
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  output?: 'text' | 'json';
  sluiceNamespace: string;
}

/**
 * Gives the options to the program and to each command. If the program alone took them, from anywhere on the line,
 * it would also find `-n` in `--comment '-no'`.
 */
export function addGlobalOptions(program: Command): void {
  // Of the commands that have commands of their own, only `trigger` uses a cluster's namespace.
  const takers = program.commands.flatMap((command) => {
    if (command.name() === 'trigger') return [command.enablePositionalOptions(), ...command.commands];
    return command.commands.length > 0 ? [] : command;
  });
  for (const command of [program.enablePositionalOptions(), ...takers]) {
    command
      .optionsGroup('Global options:')
      .option('--kubeconfig <file>', 'the kubeconfig file (default: $KUBECONFIG, then ~/.kube/config)')
      .option('--context <name>', 'the kubeconfig context')
      .option('-n, --namespace <name>', "the Runs' namespace (default: the context's)", afterEquals)
      .option('-o, --output <format>', 'text or json', format)
      .option('--sluice-namespace <name>', `where Sluice is (default: $SLUICE_NAMESPACE, then ${DEFAULT_NAMESPACE})`);
  }
}

/** kubectl also takes `-o=json`. */
const afterEquals = (value: string) => value.replace(/^=/, '');

function format(value: string): string {
  const name = afterEquals(value);
  if (name !== 'text' && name !== 'json') throw new InvalidArgumentError('Choose text or json.');
  return name;
}

export const globalsOf = (command: Command): GlobalOptions => ({
  sluiceNamespace: process.env.SLUICE_NAMESPACE || DEFAULT_NAMESPACE,
  ...command.parent?.parent?.opts<Partial<GlobalOptions>>(),
  ...command.parent?.opts<Partial<GlobalOptions>>(),
  ...command.opts<Partial<GlobalOptions>>(),
});

export const wantsJson = (command: Command): boolean => globalsOf(command).output === 'json';

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,11}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(value);
}

export function dollars(value: string): number {
  if (!/^\d{0,9}\.?\d{1,9}$/.test(value) || Number(value) === 0) {
    throw new InvalidArgumentError('Give a number above 0, such as 2.50.');
  }
  return Number(value);
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 0.');
  return Number(value);
}

const shellWord = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote(word));

export const shellLine = (words: string[]): string => words.map(shellWord).join(' ');

/** The flags that make a suggested kubectl command reach the same cluster as this one. */
export const clusterFlags = ({ kubeconfig, context }: GlobalOptions): string[] => [
  ...(kubeconfig ? ['--kubeconfig', kubeconfig] : []),
  ...(context ? ['--context', context] : []),
];

/** A `sluice` command to suggest, which reaches the same cluster and namespace as this one. */
export const suggestion = (options: GlobalOptions, ...words: string[]): string =>
  shellLine([
    'sluice',
    ...words,
    ...(options.namespace ? ['-n', options.namespace] : []),
    ...clusterFlags(options),
    ...(options.sluiceNamespace === DEFAULT_NAMESPACE ? [] : ['--sluice-namespace', options.sluiceNamespace]),
  ]);
