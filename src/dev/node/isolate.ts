import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cgroupRoot, delegate, isUnified, v1Hierarchies } from './cgroups.ts';
import type { ClusterNode } from './folders.ts';
import { makeNetwork } from './network.ts';

const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: 'pipe' });

/** The kubelet and containerd write to fixed paths, which must end up in the node's folder. */
function redirectFolders(dir: string, clusterDir: string): void {
  run('mount', '-n', '-t', 'tmpfs', '-o', 'mode=755', 'tmpfs', '/run');
  for (const name of ['lib', 'log']) run('mount', '--bind', join(dir, name), `/var/${name}`);
  if (dir === clusterDir) return;
  // The way out of the cluster is on the first node, and learns every Pod's address from this folder.
  const results = 'lib/cni/results';
  for (const root of [dir, clusterDir]) mkdirSync(join(root, results), { recursive: true });
  run('mount', '--bind', join(clusterDir, results), `/var/${results}`);
}

/** The kubelet sets these for the whole host, so it is given stand-ins. */
function shieldKernelSettings(): void {
  const kernel = ['panic', 'panic_on_oops', 'keys/root_maxkeys', 'keys/root_maxbytes'].map((name) => `kernel/${name}`);
  const settings = ['vm/overcommit_memory', 'vm/panic_on_oom', ...kernel].map((name) => `/proc/sys/${name}`);
  for (const setting of settings.filter((path) => existsSync(path))) {
    const standIn = join('/run', basename(setting));
    writeFileSync(standIn, readFileSync(setting));
    run('mount', '--bind', standIn, setting);
  }
}

/** Mounted anew in the cgroup namespace, each hierarchy begins at the node's own cgroup. */
function remountCgroups(): void {
  const unified = isUnified();
  const hierarchies = v1Hierarchies(readFileSync('/proc/self/mountinfo', 'utf8'));
  run('umount', '--recursive', cgroupRoot);
  if (unified) {
    run('mount', '-t', 'cgroup2', 'cgroup2', cgroupRoot);
    delegate(cgroupRoot);
    return;
  }
  run('mount', '-t', 'tmpfs', 'tmpfs', cgroupRoot);
  for (const { mountPoint, options } of hierarchies) {
    mkdirSync(mountPoint);
    run('mount', '-t', 'cgroup', '-o', options.join(), 'cgroup', mountPoint);
    // Controllers that share a hierarchy, as in cpu,cpuacct, are also looked up by their own names.
    const names = basename(mountPoint).split(',');
    if (names.length > 1) for (const name of names) symlinkSync(mountPoint, join(cgroupRoot, name));
  }
}

/** Furnishes the new namespaces that this process was started in. */
export function isolate(node: ClusterNode, clusterDir: string): void {
  redirectFolders(node.dir, clusterDir);
  makeNetwork(node);
  shieldKernelSettings();
  remountCgroups();
  run('mount', '--make-rshared', '/');
}
