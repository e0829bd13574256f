import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { joinCgroups } from '../node/cgroups.ts';
import { readRecord, requirePid } from '../node/process.ts';
import { type Cluster, scriptOf } from '../places.ts';
import { retry } from '../retry.ts';
import { debianPackages, libraryFolder, loaderOf } from '../tools/debian.ts';
import type { Tools } from '../tools/install.ts';
import { type Node, setFirewall } from './firewall.ts';
import { type Egress, firewallOf, outside } from './rules.ts';

export interface Orders {
  node: Node;
  egress: Egress;
  /** The command that starts slirp4netns. */
  slirp: string[];
  kubeconfig: string;
}

const daemon = scriptOf('egress/daemon.ts');
const pidFile = (cluster: Cluster) => join(cluster.dir, 'egress.pid');

/** The running daemon's orders. After a crash or a reboot its number may be another's. */
async function ordersOf(pid: number, cluster: Cluster): Promise<string | undefined> {
  const [, script, orders] = (await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')).split('\0');
  const isOurs = /\/daemon\.(ts|mjs)$/.test(script ?? '') && orders?.includes(JSON.stringify(cluster.kubeconfig));
  return isOurs ? orders : undefined;
}

async function open(cluster: Cluster, orders: string): Promise<void> {
  const logFile = join(cluster.dir, 'log/egress.log');
  const log = openSync(logFile, 'w');
  const command = [...joinCgroups(readRecord(cluster)?.cgroups ?? []), process.execPath, daemon, orders];
  const child = spawn('env', command, { cwd: cluster.dir, detached: true, stdio: ['ignore', log, log, 'ipc'] });
  closeSync(log);
  const outcome = Promise.race([once(child, 'message'), once(child, 'exit')]);
  await writeFile(pidFile(cluster), String(child.pid));
  const [message] = await outcome;
  if (message !== 'open') throw new Error(`The way out could not be opened.\n${readFileSync(logFile, 'utf8')}`);
  child.disconnect();
  child.unref();
}

async function close(cluster: Cluster, node: Node, pid: number): Promise<void> {
  if (await ordersOf(pid, cluster)) process.kill(-pid, 'SIGKILL');
  // Until the device has gone, the rules are all that holds other Pods back.
  await retry(async () => {
    const devices = await readFile(`/proc/${node.pid}/net/dev`, 'utf8');
    if (devices.includes(`${outside.device}:`)) throw new Error('The way out is still open.');
  }, 30_000);
  await setFirewall(node, firewallOf());
  await rm(pidFile(cluster));
}

async function slirpCommand(): Promise<string[]> {
  const root = await debianPackages('slirp', ['slirp4netns']);
  return [loaderOf(root), '--library-path', libraryFolder(root), join(root, 'bin/slirp4netns')];
}

/** Opens, changes or, without `egress`, closes the way out of a running cluster. Its Pods keep running. */
export async function setEgress(cluster: Cluster, tools: Tools, egress?: Egress): Promise<void> {
  const node = { pid: requirePid(cluster), bin: tools.bin };
  const wanted: Orders | undefined = egress && {
    node,
    egress,
    slirp: await slirpCommand(),
    kubeconfig: cluster.kubeconfig,
  };
  const orders = wanted && JSON.stringify(wanted);
  if (existsSync(pidFile(cluster))) {
    const pid = Number(await readFile(pidFile(cluster), 'utf8'));
    if (orders && (await ordersOf(pid, cluster)) === orders) return;
    await close(cluster, node, pid);
  }
  if (orders) await open(cluster, orders);
}
