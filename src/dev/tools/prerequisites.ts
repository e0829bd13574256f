import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export interface Machine {
  platform: string;
  arch: string;
  isRoot: boolean;
  /** The folders that the cluster runs from. */
  folders: string[];
  has(program: string): boolean;
}

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

const elsewhere = 'Use a Debian 12 or newer virtual machine, or install the Helm chart on a cluster of yours.';

/** What set-up cannot put right by itself, with the way forward. */
export function unmetPrerequisite(machine: Machine): string | undefined {
  if (machine.platform !== 'linux' || machine.arch !== 'x64') {
    return `The embedded cluster needs Linux on x86-64, and this is ${machine.platform} on ${machine.arch}. ${elsewhere}`;
  }
  if (!machine.isRoot) {
    return 'The embedded cluster needs root, to make namespaces and cgroups. Run this again in a root shell (sudo -s). `npm run test:unit` works without.';
  }
  const missing = ['apt-get', 'dpkg-deb', 'flock', 'mount', 'nsenter', 'unshare'].find((name) => !machine.has(name));
  if (missing) return `The embedded cluster needs Debian's ${missing}, which is not on PATH. ${elsewhere}`;
  const hidden = machine.folders.find((folder) => /^\/(run|var\/lib|var\/log)(\/|$)/.test(folder));
  if (hidden) {
    return `The embedded cluster has its own /run, /var/lib and /var/log, so it cannot see ${hidden}. Keep the project and SLUICE_HOME elsewhere.`;
  }
  return undefined;
}

/** Without AVX, mongod dies of an illegal instruction and says nothing. A virtual machine's default processor may lack it. */
export function requireAvx(cpuinfo = readFileSync('/proc/cpuinfo', 'utf8')): void {
  if (/^flags\s*:.* avx( |$)/m.test(cpuinfo)) return;
  throw new Error(
    'MongoDB needs a processor with AVX, and this one has none. In a virtual machine, set the processor type to "host" and start the machine again.',
  );
}
