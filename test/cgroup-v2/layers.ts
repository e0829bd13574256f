// Hashing and unpacking the large layers would be a third of the emulated machine's work, so containerd does it here.
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { writeFiles } from '../../src/dev/files.ts';
import { retry } from '../../src/dev/retry.ts';

/** An archive as `docker save` writes it, with an image for each stack of layers. */
async function writeArchive(folder, stacks) {
  const manifest = stacks.map((layers, index) => ({
    Config: `${index}.json`,
    RepoTags: [`localhost/layers:${index}`],
    Layers: layers.map(({ digest }) => digest.slice(-64)),
  }));
  await writeFiles(folder, { 'manifest.json': JSON.stringify(manifest) });
  for (const [index, layers] of stacks.entries()) {
    const rootfs = { type: 'layers', diff_ids: layers.map(({ digest }) => digest) };
    await writeFile(join(folder, `${index}.json`), JSON.stringify({ architecture: 'amd64', os: 'linux', rootfs }));
  }
  for (const { file, digest } of new Set(stacks.flat())) await symlink(file, join(folder, digest.slice(-64)));
  await execa('tar', ['--create', '--dereference', `--file=${folder}.tar`, `--directory=${folder}`, '.']);
  return `${folder}.tar`;
}

/** Fills `store`, containerd's root folder, with the stacks. `dev up` sends a node only the layers that it lacks. */
export async function unpackLayers(stacks, store, scratch, tools) {
  const archive = await writeArchive(join(scratch, 'layers'), stacks);
  const config = join(scratch, 'containerd.toml');
  await writeFile(
    config,
    'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]',
  );
  await mkdir(store, { recursive: true });
  const address = `--address=${join(scratch, 'sock')}`;
  const flags = [address, `--config=${config}`, `--root=${store}`, `--state=${join(scratch, 'state')}`];
  const containerd = execa('unshare', ['--mount', '--net', join(tools.bin, 'containerd'), ...flags], { reject: false });
  try {
    const ctr = (...args) => execa(join(tools.bin, 'ctr'), [address, '--namespace=k8s.io', ...args]);
    await retry(() => ctr('version'), 60_000);
    await ctr('images', 'import', archive);
  } finally {
    containerd.kill();
    await containerd;
  }
}
