import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const cgroupRoot = '/sys/fs/cgroup';
const ownProcesses = 'node';
/** runsc creates no container without `io`. */
const neededControllers = ['cpu', 'cpuset', 'io', 'memory', 'pids'];
const inotify = { setting: 'fs.inotify.max_user_instances', needed: 8192 };

export interface Hierarchy {
  /** The part of the hierarchy that is mounted. */
  root: string;
  mountPoint: string;
  options: string[];
}

export function isUnified(): boolean {
  return existsSync(join(cgroupRoot, 'cgroup.controllers'));
}

export function v1Hierarchies(mountinfo: string): Hierarchy[] {
  return mountinfo.split('\n').flatMap((line) => {
    const [, root, mountPoint, options] = /^\S+ \S+ \S+ (\S+) (\S+) .* - cgroup \S+ (\S+)$/.exec(line) ?? [];
    if (!root || !options || !mountPoint?.startsWith(`${cgroupRoot}/`)) return [];
    return [{ root, mountPoint, options: options.split(',').filter((option) => !option.startsWith('release_agent=')) }];
  });
}

/** The folder of a process's cgroup in each hierarchy, given its /proc/PID/cgroup. */
export function v1Folders(hierarchies: Hierarchy[], membership: string): string[] {
  return membership.split('\n').flatMap((line) => {
    const [, controller = '', path = ''] = /^\d+:([^,:]+)[^:]*:(.*)$/.exec(line) ?? [];
    const hierarchy = hierarchies.find(({ options }) => options.includes(controller));
    return hierarchy ? [join(hierarchy.mountPoint, path.slice(hierarchy.root.length))] : [];
  });
}

/**
 * Where a cluster's cgroups go. With v1 that is below the caller's, whose limits then hold. With v2 it is the top,
 * because a cgroup that has processes, as the caller's does, cannot hand controllers down.
 */
export function planCgroups(name: string): string[] {
  if (isUnified()) return [join(cgroupRoot, name)];
  const hierarchies = v1Hierarchies(readFileSync('/proc/self/mountinfo', 'utf8'));
  return v1Folders(hierarchies, readFileSync('/proc/self/cgroup', 'utf8')).map((folder) => join(folder, name));
}

const words = (file: string) => readFileSync(file, 'utf8').split(/\s+/).filter(Boolean);

function handDown(folder: string, controllers: string[]): void {
  const control = join(folder, 'cgroup.subtree_control');
  const missing = controllers.filter((name) => !words(control).includes(name));
  if (missing.length === 0) return;
  try {
    writeFileSync(control, missing.map((name) => `+${name}`).join(' '));
  } catch (cause) {
    throw new Error(
      `The embedded cluster needs the cgroup controllers ${missing.join(', ')}, which cannot be enabled in ${control}. Use a host or a virtual machine; a container must be privileged, with no process in its top cgroup.`,
      { cause },
    );
  }
}

/**
 * With v2, containerd learns of a kill for lack of memory through an inotify instance for each container. Root has 128
 * by default, for the whole machine, so a few dozen Pods would leave none for further Pods or for other programs.
 */
function raiseInotifyLimit(): void {
  const file = `/proc/sys/${inotify.setting.replaceAll('.', '/')}`;
  if (Number(readFileSync(file, 'utf8')) >= inotify.needed) return;
  try {
    writeFileSync(file, String(inotify.needed));
  } catch (cause) {
    throw new Error(
      `The embedded cluster needs an inotify instance for each container, and cannot raise the limit. Run \`sysctl ${inotify.setting}=${inotify.needed}\` on the host, and then this again.`,
      { cause },
    );
  }
  process.stderr.write(`Raised ${inotify.setting} to ${inotify.needed}, until the machine restarts\n`);
}

export function createCgroups(folders: string[]): void {
  if (isUnified()) {
    handDown(cgroupRoot, neededControllers);
    raiseInotifyLimit();
  }
  for (const folder of folders) {
    mkdirSync(isUnified() ? join(folder, ownProcesses) : folder, { recursive: true });
    if (isUnified() || !existsSync(join(folder, 'cpuset.cpus'))) continue;
    // A new v1 cpuset is empty, and takes no process until it is filled.
    for (const file of ['cpuset.cpus', 'cpuset.mems']) {
      writeFileSync(join(folder, file), readFileSync(join(dirname(folder), file)));
    }
  }
}

const joining = (folders: string[]) => {
  const script = 'while [ "$1" != -- ]; do echo $$ >"$1/cgroup.procs" || exit; shift; done; shift; exec "$@"';
  return ['sh', '-c', script, 'sh', ...folders, '--'];
};

/** The start of a command line that runs the rest beside a node's own processes, so that it is counted with them. */
export function joinCgroups(folders: string[]): string[] {
  return joining(isUnified() ? folders.map((folder) => join(folder, ownProcesses)) : folders);
}

/**
 * The start of a command line that runs a new node in a cgroup namespace whose top is `folders`.
 * With v2 it then moves down into a child, so that the top is free to hand controllers to Pods. From then on the top
 * takes no process, so whatever comes later needs `joinCgroups`.
 */
export function inCgroups(folders: string[]): string[] {
  return [...joining(folders), 'unshare', '--cgroup', ...joinCgroups(folders)];
}

/** Makes all of a v2 cgroup's controllers available to its children. */
export function delegate(folder: string): void {
  handDown(folder, words(join(folder, 'cgroup.controllers')));
}

/** Throws while a process is left in it. */
export function removeCgroup(folder: string): void {
  if (!existsSync(folder)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeCgroup(join(folder, entry.name));
  }
  rmdirSync(folder);
}
