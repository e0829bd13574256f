import { type Command, InvalidArgumentError } from 'commander';
import { print, printJson, writeExactly } from '../terminal.ts';

function format(value: string): string {
  const name = value.replace(/^=/, '');
  if (name !== 'yaml' && name !== 'json') throw new InvalidArgumentError('Choose yaml or json.');
  return name;
}

async function render(flake: string, given: string | undefined, _options: unknown, command: Command): Promise<void> {
  const { renderFlake } = await import('../manifests/render.ts');
  const { toYaml } = await import('../../nix/manifests.ts');
  const { parseReference } = await import('../../api/flake-url.ts');
  const { output, namespace } = command.optsWithGlobals<{ output?: string; namespace?: string }>();
  const { url, name = given } = parseReference(flake);
  if (given !== undefined && given !== name) throw new Error(`Name one workflow, not both "${name}" and "${given}".`);
  const { manifests, warnings } = await renderFlake(name === undefined ? url : `${url}#${name}`, namespace);
  print(warnings, process.stderr);
  if (output !== 'json') return writeExactly(process.stdout, toYaml(manifests));
  printJson(name === undefined ? { apiVersion: 'v1', kind: 'List', items: manifests } : manifests[0]);
}

export function registerFlake(program: Command): void {
  program
    .command('flake')
    .description('work with workflows that are written in Nix')
    .command('render')
    .description("print a flake's workflows as checked manifests")
    .argument('<flake>', 'a folder or a flake URL')
    .argument('[name]', 'one workflow of tix.workflows (default: all)')
    .option('-o, --output <format>', 'yaml or json', format)
    .option('-n, --namespace <name>', 'a namespace to write into the manifests', (name) => name.replace(/^=/, ''))
    .action(render);
}
