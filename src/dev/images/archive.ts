import { existsSync, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { withLock } from '../cache.ts';
import { containerdSocket } from '../node/addresses.ts';
import { workersOf } from '../node/folders.ts';
import { requirePid, runningPid } from '../node/process.ts';
import type { Cluster } from '../places.ts';
import { withProgress } from '../progress.ts';
import { installTools } from '../tools/install.ts';
import { fullImageName } from './names.ts';

const SAVE = 'Make one with "docker save -o FILE IMAGE" or "podman save -o FILE IMAGE".';

/** What containerd calls an image that has no name, or only a tag. */
const MADE_UP = /^import-\d{4}-\d\d-\d\d[:@]/;

/** The names to give, each with the one under which containerd has imported that image. */
export function namesFor(imported: Array<[name: string, digest: string]>, given?: string) {
  const digests = new Set(imported.map(([, digest]) => digest));
  if (digests.size === 0) throw new Error('The archive holds no image.');
  if (given && digests.size > 1) throw new Error(`The archive holds ${digests.size} images, so leave --name out.`);
  const names = new Map<string, string>();
  for (const [name, digest] of imported) {
    const full = given ?? (MADE_UP.test(name) ? undefined : fullImageName(name));
    if (!full) continue;
    names.set(full, name);
    digests.delete(digest);
  }
  if (digests.size > 0) throw new Error('An image in the archive has no name. Give it one with --name NAME:TAG.');
  return names;
}

/** containerd reads only a plain archive, while tar knows every kind of compression. */
async function plainArchive(file: string, scratch: string): Promise<string> {
  const unpacked = await execa('tar', ['--extract', `--file=${resolve(file)}`, `--directory=${scratch}`], {
    reject: false,
  });
  if (unpacked.failed)
    throw new Error(`${file} cannot be read as an archive (${unpacked.stderr.split('\n')[0]}). ${SAVE}`);
  if (!['oci-layout', 'manifest.json'].some((name) => existsSync(join(scratch, name)))) {
    throw new Error(`${file} is not an OCI or Docker archive. ${SAVE}`);
  }
  const plain = `${scratch}.tar`;
  await execa('tar', ['--create', `--file=${plain}`, `--directory=${scratch}`, '.']);
  return plain;
}

async function load(cluster: Cluster, file: string, name?: string): Promise<string[]> {
  const given = name === undefined ? undefined : fullImageName(name);
  if (name !== undefined && !given) throw new Error(`"${name}" is not the name of an image. Write it as in "app:1".`);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${file}. ${SAVE}`);
  const first = requirePid(cluster);
  const program = join((await installTools()).bin, 'ctr');
  const images = (pid: number, ...args: string[]) =>
    execa(program, [`--address=/proc/${pid}/root${containerdSocket}`, '--namespace=k8s.io', 'images', ...args]);

  const scratch = await mkdtemp(join(cluster.dir, 'import-'));
  const { stdout } = await withProgress(`Loading ${file}`, async () =>
    images(first, 'import', '--digests', await plainArchive(file, scratch)).catch((cause) => {
      if (!cause.command) throw cause;
      throw new Error(`${file} could not be loaded. It has to be whole, and for linux/amd64. ${cause.stderr}`, {
        cause,
      });
    }),
  ).finally(() => Promise.all([scratch, `${scratch}.tar`].map((it) => rm(it, { recursive: true, force: true }))));
  const imported = Array.from(
    stdout.matchAll(/^unpacking (\S+) \((\S+)\)/gm),
    ([, name = '', digest = '']): [string, string] => [name, digest],
  );
  try {
    const names = namesFor(imported, given);
    for (const [full, from] of names) if (full !== from) await images(first, 'tag', '--force', from, full);
    // A node that has pulled an earlier image of the name would keep to that.
    for (const pid of workersOf(cluster).map(runningPid)) if (pid) await images(pid, 'remove', ...names.keys());
    return [...names.keys()];
  } finally {
    const madeUp = imported.map(([name]) => name).filter((name) => MADE_UP.test(name));
    if (madeUp.length > 0) await images(first, 'remove', ...madeUp);
  }
}

/** Puts an archive's images on the first node, from which the others pull, and returns their names. */
export const loadArchive = (cluster: Cluster, file: string, name?: string): Promise<string[]> =>
  // Two at once could be given the same made-up name.
  withLock(`images-${cluster.name}`, () => load(cluster, file, name));
