import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { fingerprint } from '../cache.ts';
import { type Cluster, scriptOf } from '../places.ts';
import { retry } from '../retry.ts';
import type { Tools } from '../tools/install.ts';
import { createCgroups, inCgroups, planCgroups, removeCgroup } from './cgroups.ts';
import type { ClusterNode } from './folders.ts';

/** What a later command needs to find the node, or to clean up after it. */
export interface NodeRecord {
  pid?: number;
  /** Where the first node serves the API on the host's loopback. */
  port?: number;
  cgroups: string[];
  /** Identifies the tools and settings that it was started with. */
  setup: string;
  startedAt: number;
}

/** A node, or a cluster, which stands for its first node. */
type Place = Pick<ClusterNode, 'dir'>;

const recordFile = (node: Place) => join(node.dir, 'node.json');
export const supervisorLog = (node: Place) => join(node.dir, 'log/supervisor.log');

export function readRecord(node: Place): NodeRecord | undefined {
  return existsSync(recordFile(node)) ? JSON.parse(readFileSync(recordFile(node), 'utf8')) : undefined;
}

function writeRecord(node: Place, record: NodeRecord): void {
  writeFileSync(`${recordFile(node)}.new`, JSON.stringify(record), { flush: true });
  renameSync(`${recordFile(node)}.new`, recordFile(node));
}

/** The process that holds the node's namespaces. After a crash or a reboot its number may be another's. */
export function runningPid(node: Place): number | undefined {
  const pid = readRecord(node)?.pid;
  try {
    const [script = '', dir] = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(-3);
    return /supervisor\.(ts|mjs)$/.test(script) && dir === node.dir ? pid : undefined;
  } catch {
    return undefined;
  }
}

export function requirePid(cluster: Cluster): number {
  const pid = runningPid(cluster);
  if (pid === undefined)
    throw new Error(`The cluster "${cluster.name}" is not running. Start it with \`sluice dev up\`.`);
  return pid;
}

/** Starts the supervisor in namespaces and cgroups of its own, and hands the first node's its `listener`. */
export async function launchNode(
  cluster: Cluster,
  node: ClusterNode,
  tools: Tools,
  facts: Pick<NodeRecord, 'port' | 'setup'>,
  listener?: Server,
): Promise<void> {
  const cgroups = planCgroups(`sluice-${cluster.name}-${fingerprint(node.dir)}`);
  const record = { ...facts, cgroups, startedAt: Date.now() };
  writeRecord(node, record);
  createCgroups(cgroups);
  const unshare = ['unshare', '--net', '--mount', '--pid', '--uts', '--ipc', '--mount-proc', '--kill-child'];
  // The shell stays as process 1 because it reaps orphans, which Node does not.
  const init = ['sh', '-c', '"$@"; exit', 'init'];
  const supervisor = [process.execPath, scriptOf('node/supervisor.ts'), node.dir];
  const log = openSync(supervisorLog(node), 'w');
  const child = spawn('env', [...inCgroups(cgroups), ...unshare, ...init, ...supervisor], {
    cwd: node.dir,
    env: {
      PATH: `${tools.bin}:/usr/sbin:/usr/bin:/sbin:/bin`,
      HOME: '/run',
      KUBECONFIG: join(node.dir, 'etc/kubeconfig'),
      SLUICE_CLUSTER_DIR: cluster.dir,
      SLUICE_NODE: String(node.number),
    },
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  writeRecord(node, { ...record, pid: child.pid });
  child.send('listener', listener);
  await Promise.race([once(child, 'message'), once(child, 'exit')]);
  if (child.connected) child.disconnect();
  child.unref();
}

/** Ends every process of the node, and with them its mounts and network. Its files stay. */
export async function stopNode(node: Place): Promise<void> {
  const pid = runningPid(node);
  if (pid !== undefined) process.kill(pid, 'SIGKILL');
  for (const folder of readRecord(node)?.cgroups ?? []) await retry(() => removeCgroup(folder), 60_000);
}
