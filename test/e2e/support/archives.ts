import { hash } from 'node:crypto';
import { mkdtemp, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { writeFiles } from '../../../src/dev/files.ts';

const blobOf = ({ digest }) => `blobs/${digest.replace(':', '/')}`;

function json(kind, value) {
  const text = JSON.stringify(value);
  const mediaType = `application/vnd.oci.image.${kind}.v1+json`;
  return { text, about: { mediaType, digest: `sha256:${hash('sha256', text)}`, size: text.length } };
}

/** Writes an archive as `docker save` or `podman save --format oci-archive` does. tar compresses it by its `ending`. */
export async function archiveOf(dir, format: 'docker' | 'oci', name, { layers, config = {}, ending = 'tar' }) {
  const folder = await mkdtemp(join(dir, 'image-'));
  const rootfs = { type: 'layers', diff_ids: layers.map(({ digest }) => digest) };
  const Env = ['PATH=/usr/local/bin:/usr/bin:/bin', ...(config.Env ?? [])];
  const settings = json('config', { architecture: 'amd64', os: 'linux', rootfs, config: { ...config, Env } });
  const manifest = json('manifest', {
    schemaVersion: 2,
    config: settings.about,
    layers: layers.map(({ digest, size }) => ({ mediaType: 'application/vnd.oci.image.layer.v1.tar', digest, size })),
  });
  const annotations = name && { 'org.opencontainers.image.ref.name': name };
  const ofOci = {
    'oci-layout': '{"imageLayoutVersion":"1.0.0"}',
    'index.json': JSON.stringify({ schemaVersion: 2, manifests: [{ ...manifest.about, annotations }] }),
    [blobOf(manifest.about)]: manifest.text,
  };
  const entry = { Config: blobOf(settings.about), RepoTags: name && [name], Layers: layers.map(blobOf) };
  const ofDocker = { 'manifest.json': JSON.stringify([entry]) };
  await writeFiles(folder, { [blobOf(settings.about)]: settings.text, ...(format === 'oci' ? ofOci : ofDocker) });
  for (const layer of layers) await symlink(layer.file, join(folder, blobOf(layer)));
  const file = `${folder}.${ending}`;
  await execa('tar', ['--create', '--auto-compress', '--dereference', `--file=${file}`, `--directory=${folder}`, '.']);
  return file;
}
