import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { quote } from '../../protocol/shell.ts';
import { cachedFolder } from '../cache.ts';
import { writeFiles } from '../files.ts';
import { projectRoot, sluiceHome } from '../places.ts';
import { condaPackages } from './conda.ts';
import { debianPackages, libraryFolder, loaderOf, release } from './debian.ts';
import { findProgram, unmetPrerequisite } from './prerequisites.ts';

export const versions = { kubernetes: '1.34.3', node: '24.16.0', mongodb: '8.3.7' };

const kubernetesPackages = [
  ...['server', 'node', 'client'].map((part) => `kubernetes-${part}=${versions.kubernetes}`),
  'kubernetes-helm=4.2.0',
  'etcd=3.4.16',
  'coredns=1.8.4',
];
// Nix hangs in the older runsc of the release itself.
const runtimePackages = [`runsc/${release}-backports`, 'containerd', 'runc', 'containernetworking-plugins'];
const systemPackages = ['iproute2', 'iptables', 'binutils', 'patchelf'];
const shellPackages = ['bash', 'dash', 'coreutils', 'diffutils', 'findutils', 'grep', 'sed', 'mawk', 'busybox-static'];

export interface Tools {
  /** Every program that runs the cluster or builds its images. */
  bin: string;
  cniPlugins: string;
  /** The Debian tree that images start from. */
  userland: string;
  node: string;
  mongod: string;
}

export function checkPrerequisites(): void {
  const problem = unmetPrerequisite({
    platform: process.platform,
    arch: process.arch,
    isRoot: process.getuid?.() === 0,
    folders: [projectRoot, sluiceHome()],
    has: (program) => findProgram(program) !== undefined,
  });
  if (problem) throw new Error(problem);
}

/** A script that runs an unpacked program with the libraries that were unpacked beside it. */
function launcher(root: string, program: string, name: string): string {
  const libraries = libraryFolder(root);
  const command = [loaderOf(root), '--library-path', libraries, '--argv0', name, join(root, program)];
  return `#!/bin/sh\nXTABLES_LIBDIR=${quote(join(libraries, 'xtables'))} exec ${command.map(quote).join(' ')} "$@"\n`;
}

function gatherPrograms(kubernetes: string, debian: string): Promise<string> {
  const kube = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kube-proxy', 'kubelet', 'kubectl'];
  const links = {
    ...Object.fromEntries([...kube, 'helm', 'etcd', 'coredns'].map((name) => [name, join(kubernetes, 'bin', name)])),
    // These start themselves again, which a launcher would break. They need only libc and libseccomp, as apt does.
    ...Object.fromEntries(
      ['containerd', 'containerd-shim-runc-v2', 'ctr', 'runsc'].map((name) => [name, join(debian, 'bin', name)]),
    ),
    runc: join(debian, 'sbin/runc'),
  };
  const iptables = ['iptables', 'ip6tables'].flatMap((name) => [name, `${name}-save`, `${name}-restore`]);
  const scripts = Object.fromEntries([
    ...['ip', 'strip', 'patchelf'].map((name) => [name, launcher(debian, `bin/${name}`, name)]),
    ...iptables.map((name) => [name, launcher(debian, 'sbin/xtables-nft-multi', name)]),
  ]);
  return cachedFolder('bin', [links, scripts], async (folder) => {
    for (const [name, target] of Object.entries(links)) await symlink(target, join(folder, name));
    await writeFiles(folder, scripts, 0o755);
  });
}

export async function installMongod(): Promise<string> {
  return join(await condaPackages('mongodb', [`mongodb=${versions.mongodb}`]), 'bin/mongod');
}

/** Installs whatever is missing below SLUICE_HOME, and nothing anywhere else. */
export async function installTools(): Promise<Tools> {
  checkPrerequisites();
  const kubernetes = await condaPackages('kubernetes', kubernetesPackages);
  const node = await condaPackages('node', [`nodejs=${versions.node}`]);
  const mongod = await installMongod();
  const runtime = await debianPackages('runtime', [...runtimePackages, ...systemPackages]);
  const userland = await debianPackages('userland', [...shellPackages, 'git', 'wget', 'ca-certificates', 'netbase']);
  return {
    bin: await gatherPrograms(kubernetes, runtime),
    cniPlugins: join(runtime, 'usr/lib/cni'),
    userland,
    node: join(node, 'bin/node'),
    mongod,
  };
}
