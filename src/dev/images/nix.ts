import { readFileSync } from 'node:fs';
import { copyFile, mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { copyLibraries } from '../../build/runtime.ts';
import { projectRoot } from '../places.ts';
import { libraryFolder, loaderOf } from '../tools/debian.ts';
import type { Tools } from '../tools/install.ts';
import { installNix } from '../tools/nix.ts';
import { cachedLayer, type Layer } from './oci.ts';

export const NIX_REPOSITORY = 'localhost/sluice-nix';

const LIBRARIES = '/usr/lib/nix';
const HOLD_TERMINAL = join(projectRoot, 'src/nix/cluster/hold-terminal.c');

/** Debian's Nix, for on top of the userland layer. It is of a later release, so it brings its own libc and loader. */
export async function nixLayer(tools: Tools): Promise<Layer> {
  const { root: debian } = await installNix();
  const code = [import.meta.filename, HOLD_TERMINAL].map((file) => readFileSync(file, 'utf8'));
  return cachedLayer('nix', [code, debian], async (root) => {
    const [nix, patchelf] = [join(root, 'usr/bin/nix'), join(tools.bin, 'patchelf')];
    for (const folder of ['usr/bin', 'usr/libexec/nix']) await mkdir(join(root, folder), { recursive: true });
    await copyFile(join(debian, 'usr/bin/nix'), nix);
    for (const name of ['usr/bin/nix-store', 'usr/libexec/nix/build-remote'])
      await symlink('/usr/bin/nix', join(root, name));
    await copyLibraries(nix, join(root, LIBRARIES), {
      loader: loaderOf(debian),
      libraryPath: libraryFolder(debian),
      strip: join(tools.bin, 'strip'),
      patchelf,
    });
    await copyFile(loaderOf(debian), join(root, LIBRARIES, 'ld.so'));
    await execa(patchelf, ['--set-interpreter', `${LIBRARIES}/ld.so`, '--force-rpath', '--set-rpath', LIBRARIES, nix]);
    const tcc = ['--library-path', libraryFolder(debian), join(debian, 'usr/bin/tcc'), '-shared', '-nostdlib'];
    await execa(loaderOf(debian), [...tcc, '-o', join(root, LIBRARIES, 'hold-terminal.so'), HOLD_TERMINAL]);
    await execa(patchelf, ['--add-needed', 'hold-terminal.so', nix]);
  });
}
