import { existsSync } from 'node:fs';
import { isIPv4 } from 'node:net';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { outside } from '../../dev/egress/rules.ts';
import type { UpOptions } from '../../dev/lifecycle.ts';
import { MAX_NODES } from '../../dev/node/addresses.ts';
import { clusterEnv, clusterNamed, isInstalled } from '../../dev/places.ts';
import { exportLines } from '../../protocol/shell.ts';

function addSetting(setting: string, earlier: string[] = []): string[] {
  if (!/^[^=]+=/.test(setting)) throw new InvalidArgumentError('Expected KEY=VALUE.');
  return [...earlier, setting];
}

function addFile(file: string, earlier: string[] = []): string[] {
  if (!existsSync(file)) throw new InvalidArgumentError('There is no such file.');
  return [...earlier, resolve(file)];
}

function portOf(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Expected a port, from 1 to 65535.');
  return Number(text);
}

const addPort = (text: string, earlier: number[] = []) => [...earlier, portOf(text)];

function nodeCountOf(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > MAX_NODES)
    throw new InvalidArgumentError(`Expected a number of nodes, from 1 to ${MAX_NODES}.`);
  return Number(text);
}

function nameserverOf(text: string): string {
  const [address = '', port = '53', ...rest] = text.split(':');
  if (!isIPv4(address) || rest.length > 0)
    throw new InvalidArgumentError('Expected an IPv4 address, with or without :PORT.');
  return `${address}:${portOf(port)}`;
}

async function up(options: UpOptions): Promise<void> {
  if ((options.hostPort || options.nameserver) && !options.internet) {
    throw new Error('--host-port and --nameserver need --internet.');
  }
  const cluster = clusterNamed();
  const lifecycle = await import('../../dev/lifecycle.ts');
  await lifecycle.up(cluster, options);
  const sluice = isInstalled ? 'sluice' : 'bin/sluice';
  console.error(`The cluster "${cluster.name}" is ready. To use it: eval "$(${sluice} dev env)"`);
}

async function env(): Promise<void> {
  const cluster = clusterNamed();
  const { requirePid } = await import('../../dev/node/process.ts');
  requirePid(cluster);
  const { withInstalledNix } = await import('../../dev/tools/nix.ts');
  process.stdout.write(exportLines(clusterEnv(cluster, await withInstalledNix(process.env.PATH ?? ''))));
}

async function load(file: string, { name }: { name?: string }): Promise<void> {
  const { loadArchive } = await import('../../dev/images/archive.ts');
  for (const loaded of await loadArchive(clusterNamed(), file, name)) console.log(loaded);
}

async function down(): Promise<void> {
  const cluster = clusterNamed();
  const lifecycle = await import('../../dev/lifecycle.ts');
  await lifecycle.down(cluster);
  console.error(`The cluster "${cluster.name}" is gone.`);
}

export function registerDev(program: Command): void {
  const dev = program.command('dev').description('run Sluice on an embedded cluster, named by SLUICE_CLUSTER');
  dev
    .command('up')
    .description('start the cluster and install Sluice, or bring both up to date')
    .option('--bare', 'only the cluster and its base images, without Sluice')
    .option('--nodes <count>', 'add or remove nodes until there are this many (a new cluster has one)', nodeCountOf)
    .option('--set <key=value>', 'a value for the Helm chart (repeatable)', addSetting)
    .option('--values <file>', 'a file of values for the Helm chart (repeatable)', addFile)
    .option('--agents', 'also install Claude Code, Codex and OpenCode, as the image of agent steps')
    .option('--internet', 'let the operator, checkouts and steps with `network: open` out of the cluster')
    .option(
      '--host-port <port>',
      `let them reach this port of the host's loopback, at ${outside.host} (repeatable)`,
      addPort,
    )
    .option('--nameserver <address>', "resolve outside names there, not with the host's name server", nameserverOf)
    .action(up);
  dev.command('env').description('print the export lines after which kubectl and helm reach the cluster').action(env);
  dev
    .command('load')
    .description("put the images of an OCI or Docker archive on the cluster's nodes, and print their names")
    .argument('<file>', 'as `docker save` or `podman save` writes it, plain or compressed')
    .option('--name <image>', "a name for the archive's one image, in place of its own")
    .action(load);
  dev.command('down').description('remove the cluster and everything in it').action(down);
}
