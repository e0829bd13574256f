import { type Command, Option } from 'commander';
import type { Picture } from '../../views/graph/picture.ts';
import { globalsOf, wantsJson } from '../options.ts';
import { printJson, writeExactly } from '../terminal.ts';

const FORMATS = {
  mermaid: async () => (await import('../../views/graph/mermaid.ts')).mermaid,
  dot: async () => (await import('../../views/graph/dot.ts')).dot,
  svg: async () => (await import('../../views/graph/svg.ts')).svg,
};

interface Options {
  run?: string;
  workflow?: string;
  format: keyof typeof FORMATS;
}

/** As kubectl names objects. A file in a folder called `runs` is still a file. */
const NAMED = /^(?<kind>run|workflow)s?(\.sluice\.dev)?\/(?<name>[a-z0-9.-]+)(?<!\.ya?ml|\.json)$/;

async function pictureOf(target: string | undefined, { run, workflow }: Options, command: Command): Promise<Picture> {
  if ((target === undefined) === (run === undefined))
    throw new Error('Give either a Workflow or a file, or --run RUN.');
  const { pictureOfFile, pictureOfRun, pictureOfWorkflow } = await import('../graph-source.ts');
  const { isFileName } = await import('../run/source.ts');
  const { kind, name = target ?? '' } = NAMED.exec(target ?? '')?.groups ?? {};
  if (isFileName(name) && !kind) return pictureOfFile(name, workflow);
  if (workflow !== undefined) throw new Error('--workflow chooses among the Workflows of a file.');
  if (run !== undefined || kind === 'run') return pictureOfRun(run ?? name, globalsOf(command));
  return pictureOfWorkflow(name, globalsOf(command));
}

async function graph(target: string | undefined, options: Options, command: Command): Promise<void> {
  const picture = await pictureOf(target, options, command);
  if (wantsJson(command)) printJson(picture);
  else await writeExactly(process.stdout, (await FORMATS[options.format]())(picture));
}

export function registerGraph(program: Command): void {
  program
    .command('graph')
    .description('draw a Workflow, or a Run coloured by what happened')
    .argument('[workflow|file]', 'a Workflow in the cluster, a file, FLAKE#NAME or run/NAME; "-" is standard input')
    .option('--run <run>', "a Run's name or UID")
    .option('--workflow <name>', 'which Workflow, if the file holds several')
    .addOption(new Option('--format <format>', 'what to write').choices(Object.keys(FORMATS)).default('mermaid'))
    .action(graph);
}
