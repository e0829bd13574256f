import { lstatSync, readFileSync } from 'node:fs';
import { chmod, copyFile, glob, mkdir, readFile, rm, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { copyLibraries, type Toolchain, writeGit, writeNodeRuntime } from '../../build/runtime.ts';
import { writeFiles } from '../files.ts';
import { projectRoot } from '../places.ts';
import { libraryFolder, loaderOf } from '../tools/debian.ts';
import type { Tools } from '../tools/install.ts';
import { cachedLayer, type Layer } from './oci.ts';

// A change to the code that builds the layers is a change to their recipe.
const code = [import.meta.filename, join(projectRoot, 'src/build/runtime.ts')].map((file) =>
  readFileSync(file, 'utf8'),
);

const accounts = {
  'etc/passwd':
    'root:x:0:0::/root:/bin/sh\nsluice:x:65532:65532::/tmp:/bin/sh\nnobody:x:65534:65534::/nonexistent:/bin/false\n',
  'etc/group': 'root:x:0:\nsluice:x:65532:\nnogroup:x:65534:\n',
};

const unneeded = [
  'usr/share/{doc,man,info,locale,lintian,perl,perl5,gitweb,bash-completion,zsh,debconf,dpkg}',
  'usr/lib/x86_64-linux-gnu/{perl,perl-base,libperl*,libdb-*,gconv}',
  'usr/bin/{perl*,cpan*,dpkg*,debconf*,scalar,git-shell}',
  'usr/lib/git-core/{scalar,git-shell,git-imap-send,git-http-push}',
];

function toolchain(tools: Tools): Toolchain {
  return {
    loader: loaderOf(tools.userland),
    libraryPath: libraryFolder(tools.userland),
    strip: join(tools.bin, 'strip'),
    patchelf: join(tools.bin, 'patchelf'),
  };
}

/** Adds accounts, /tmp, and busybox under every name that no other program has. */
async function furnish(root: string, tools: Tools): Promise<void> {
  await writeFiles(root, accounts);
  for (const folder of ['bin', 'tmp']) await mkdir(join(root, folder), { recursive: true });
  await chmod(join(root, 'tmp'), 0o1777);
  const busybox = join(tools.userland, 'bin/busybox');
  await copyFile(busybox, join(root, 'bin/busybox'));
  for (const applet of (await execa(busybox, ['--list'], { lines: true })).stdout) {
    const path = join(root, 'bin', applet);
    if (!lstatSync(path, { throwIfNoEntry: false })) await symlink('busybox', path);
  }
}

export function busyboxLayer(tools: Tools): Promise<Layer> {
  return cachedLayer('busybox', [code, tools.userland], async (root) => {
    await furnish(root, tools);
    await mkdir(join(root, 'usr'));
    await symlink('../bin', join(root, 'usr/bin'));
  });
}

export function userlandLayer(tools: Tools): Promise<Layer> {
  return cachedLayer('userland', [code, tools.userland], async (root) => {
    await execa('cp', ['--archive', `${tools.userland}/.`, root]);
    for (const path of await Array.fromAsync(glob(unneeded, { cwd: root })))
      await rm(join(root, path), { recursive: true });
    // What the packages' install scripts would have done.
    await symlink('mawk', join(root, 'bin/awk'));
    const authorities = await Array.fromAsync(glob('usr/share/ca-certificates/mozilla/*.crt', { cwd: root }));
    const bundle = await Promise.all(authorities.sort().map((file) => readFile(join(root, file), 'utf8')));
    await writeFiles(root, { 'etc/ssl/certs/ca-certificates.crt': bundle.join('\n') });
    await furnish(root, tools);
  });
}

export function nodeLayer(tools: Tools): Promise<Layer> {
  return cachedLayer('node', [code, tools.userland, tools.node], async (root) => {
    await writeGit(join(tools.userland, 'usr/bin/git'), join(root, 'opt/sluice/runner'), toolchain(tools));
    await writeNodeRuntime(tools.node, join(root, 'opt/sluice/runner'), toolchain(tools));
    await mkdir(join(root, 'usr/local/bin'), { recursive: true });
    await symlink('/opt/sluice/runner/node', join(root, 'usr/local/bin/node'));
  });
}

export function mongodbLayer(tools: Tools): Promise<Layer> {
  return cachedLayer('mongodb', [code, tools.userland, tools.mongod], async (root) => {
    // mongod looks for its libraries in ../lib.
    const mongod = join(root, 'usr/local/bin/mongod');
    await mkdir(dirname(mongod), { recursive: true });
    await execa(toolchain(tools).strip, ['-o', mongod, tools.mongod]);
    await copyLibraries(tools.mongod, join(root, 'usr/local/lib'), toolchain(tools));
  });
}
