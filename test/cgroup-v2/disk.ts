// The emulated machine's disk: Debian with systemd, this checkout, and the tools that `dev up` would download or build.
import { mkdir, readdir, realpath, rmdir, symlink } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { execa } from 'execa';
import { writeCommandLine } from '../../src/build/command-line.ts';
import { writeFiles } from '../../src/dev/files.ts';
import { busyboxLayer, mongodbLayer, nodeLayer, userlandLayer } from '../../src/dev/images/layers.ts';
import { nixLayer } from '../../src/dev/images/nix.ts';
import { clusterNamed, projectRoot, sluiceHome } from '../../src/dev/places.ts';
import { debianPackages, libraryFolder, loaderOf } from '../../src/dev/tools/debian.ts';
import { installTools } from '../../src/dev/tools/install.ts';
import { installNix } from '../../src/dev/tools/nix.ts';
import { unpackLayers } from './layers.ts';

// This kernel has NVMe and ext4 built in, so it needs no initramfs.
const system = ['linux-image-cloud-amd64', 'systemd', 'kmod', 'apt', 'base-files', 'bash', 'busybox-static'];
const programs = ['coreutils', 'dash', 'findutils', 'grep', 'libc-bin', 'mount', 'sed', 'util-linux'];

/** The command line of a program in an unpacked Debian tree. */
export const unpacked = (root, program) => [loaderOf(root), '--library-path', libraryFolder(root), join(root, program)];

/** Runs each line from the second serial port as a script in base64, and follows its output with its exit code. */
const shell = `exec <>/dev/ttyS1 >&0 2>&0
stty raw -echo
printf '\\0%s\\0' 0
while read -r script; do
  bash -euo pipefail -c "$(echo "$script" | base64 -d)" </dev/null 2>&1 | cat
  printf '\\0%s\\0' "\${PIPESTATUS[0]}"
done
`;

const service = (node) => `[Unit]
FailureAction=reboot-immediate
[Service]
StandardOutput=journal+console
ExecStart=/bin/bash /etc/serial-shell
WorkingDirectory=${projectRoot}
Environment=HOME=/root "SLUICE_HOME=${sluiceHome()}" "PATH=${dirname(node)}:/usr/sbin:/usr/bin"
`;

/** The machine has no network, so all that `dev up` keeps in SLUICE_HOME is made here. Returns those folders. */
async function prepareTools(tools, layers) {
  const paths = [...Object.values(tools), ...Object.values(await installNix())];
  for (const name of await readdir(tools.bin)) paths.push(await realpath(join(tools.bin, name)));
  paths.push(...layers.map(({ file }) => file));
  paths.push(await debianPackages('slirp', ['slirp4netns']));
  const cache = join(sluiceHome(), 'tools');
  const names = paths.map((path) => relative(cache, path).split(sep)[0]).filter((name) => name !== '..');
  return [...new Set(names)].map((name) => join(cache, name));
}

/** Does what the packages' install scripts would have done, and adds the shell. Returns the kernel. */
async function installSystem(root, node) {
  await execa('cp', ['--archive', await debianPackages('guest', [...system, ...programs]), root]);
  const [version] = await readdir(join(root, 'lib/modules'));
  await execa('chroot', [root, '/sbin/depmod', version]);
  await writeFiles(root, {
    'etc/passwd': 'root:x:0:0::/root:/bin/bash\n',
    'etc/group': 'root:x:0:\n',
    'etc/hosts': '127.0.0.1 localhost\n',
    'etc/machine-id': `${crypto.randomUUID().replaceAll('-', '')}\n`,
    // Debian's would empty /tmp, where the checkout may be.
    'etc/tmpfiles.d/tmp.conf': '',
    'etc/serial-shell': shell,
    'etc/systemd/system/serial-shell.service': service(node),
  });
  await rmdir(join(root, 'var/run'));
  await symlink('../run', join(root, 'var/run'));
  // As with systemd-resolved. The link leads nowhere on a node, which has a /run of its own.
  await symlink('../run/systemd/resolve/stub-resolv.conf', join(root, 'etc/resolv.conf'));
  return join(root, `boot/vmlinuz-${version}`);
}

/** Writes the disk into `scratch`. The checkout and the tools have the same paths on it as here. */
export async function buildDisk(scratch, mke2fs) {
  const [root, disk] = [join(scratch, 'root'), join(scratch, 'disk')];
  const tools = await installTools();
  const kernel = await installSystem(root, tools.node);
  // Bundled as in an installed package, since stripping types and loading modules take minutes under emulation.
  await writeCommandLine(join(root, 'opt/sluice'));
  await writeFiles(root, { 'opt/bin/sluice': '#!/bin/sh\nexec node /opt/sluice/main.mjs "$@"\n' }, 0o755);
  const layers = await Promise.all(
    [userlandLayer, mongodbLayer, nodeLayer, nixLayer, busyboxLayer].map((it) => it(tools)),
  );
  const [userland, mongodb, node, nix] = layers;
  const store = join(root, clusterNamed('dev').dir, 'lib/containerd');
  await unpackLayers(
    [
      [userland, mongodb],
      [userland, node, nix],
    ],
    store,
    scratch,
    tools,
  );
  const shared = [projectRoot, ...(await prepareTools(tools, layers))];
  for (const folder of shared) await mkdir(join(root, folder), { recursive: true });
  const script = 'while [ "$1" != -- ]; do mount --bind -o ro "$1" "$0$1" || exit; shift; done; shift; exec "$@"';
  const format = [...mke2fs, '-q', '-t', 'ext4', '-O', '^has_journal,^metadata_csum', '-d', root, disk, '16G'];
  await execa('unshare', ['--mount', 'sh', '-c', script, root, ...shared, '--', ...format]);
  return { kernel, disk };
}
