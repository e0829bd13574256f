import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { cachedFolder } from '../cache.ts';
import { writeFiles } from '../files.ts';
import { withProgress } from '../progress.ts';

// The release is the pin: mirrors keep only the newest fix of each package.
export const release = 'bookworm';
/** The release of the Dockerfile's base. Current nixpkgs refuses the Nix of `release`. */
export const imageRelease = 'trixie';
const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';

/** Picks Debian's main archive from apt's `URI SUITE` lines. */
export function debianMirror(targets: string): string | undefined {
  const suites = /^(bookworm|trixie|forky|duke|sid|(old)*stable|testing|unstable)$/;
  const archives = targets
    .split('\n')
    .map((line) => line.split(' '))
    .flatMap(([uri, suite]) => (uri && suites.test(suite ?? '') ? [uri] : []));
  // Vendors name their suites after Debian's too.
  return archives.find((uri) => /^\w+:\/\/[^/]+\/debian\/?$/.test(uri)) ?? archives[0];
}

export async function findMirror(): Promise<string> {
  const { stdout } = await execa('apt-get', [
    'indextargets',
    '--no-release-info',
    '--format',
    '$(REPO_URI) $(RELEASE)',
  ]);
  const mirror = process.env.SLUICE_DEBIAN_MIRROR || debianMirror(stdout);
  if (mirror && existsSync(keyring)) return mirror;
  throw new Error(
    "The embedded cluster needs Debian's archive and its keys. Install debian-archive-keyring, and set SLUICE_DEBIAN_MIRROR to a mirror's address if apt's sources have none.",
  );
}

/** Downloads as if nothing were installed, so that every dependency comes too. The machine's apt state is not used. */
export async function download(state: string, packages: string[], from = release): Promise<string[]> {
  const mirror = await findMirror();
  const sources = [from, `${from}-backports`].map((suite) => `deb [signed-by=${keyring}] ${mirror} ${suite} main\n`);
  const settings = {
    'Dir::State': state,
    'Dir::State::status': join(state, 'status'),
    'Dir::Cache': state,
    'Dir::Etc::SourceList': join(state, 'sources.list'),
    'Dir::Etc::SourceParts': join(state, 'none'),
    'Dir::Etc::Preferences': join(state, 'preferences'),
    'Dir::Etc::PreferencesParts': join(state, 'none'),
    'APT::Default-Release': from,
    'APT::Sandbox::User': 'root',
    'Acquire::Retries': '3',
  };
  // The machine's hooks would act on the machine's own package cache.
  const hooks = ['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success'].map((hook) => `#clear APT::Update::${hook};\n`);
  await writeFiles(state, { status: '', 'sources.list': sources.join(''), 'apt.conf': hooks.join('') });
  for (const folder of ['lists/partial', 'archives/partial', 'none'])
    await mkdir(join(state, folder), { recursive: true });
  const options = [
    '-c',
    join(state, 'apt.conf'),
    ...Object.entries(settings).flatMap((pair) => ['-o', pair.join('=')]),
  ];
  await execa('apt-get', [...options, 'update', '--error-on=any']);
  await execa('apt-get', [...options, 'install', '--yes', '--download-only', '--no-install-recommends', ...packages]);
  const archives = join(state, 'archives');
  return (await readdir(archives)).filter((file) => file.endsWith('.deb')).map((file) => join(archives, file));
}

export async function unpack(archives: string[], root: string): Promise<void> {
  for (const folder of ['bin', 'sbin', 'lib', 'lib64']) {
    await mkdir(join(root, 'usr', folder), { recursive: true });
    await symlink(`usr/${folder}`, join(root, folder));
  }
  for (const archive of archives) {
    await execa('dpkg-deb', ['--fsys-tarfile', archive], { buffer: { stdout: false } }).pipe('tar', [
      '--extract',
      '--keep-directory-symlink',
      `--directory=${root}`,
    ]);
  }
}

/** Unpacks Debian packages and their dependencies, once, and returns the root of the tree. */
export async function debianPackages(name: string, packages: string[], from = release): Promise<string> {
  const folder = await cachedFolder(name, [from, packages], (folder) =>
    withProgress(`Unpacking Debian's ${packages.join(', ')}`, async () => {
      const state = join(folder, 'apt');
      await unpack(await download(state, packages, from), join(folder, 'root'));
      await rm(state, { recursive: true });
    }),
  );
  return join(folder, 'root');
}

export function libraryFolder(root: string): string {
  return join(root, 'usr/lib/x86_64-linux-gnu');
}

export function loaderOf(root: string): string {
  return join(libraryFolder(root), 'ld-linux-x86-64.so.2');
}
